# The mailbox owns a failure. The exception is not handled, so the mail stays unread and the next poll brings it again.
- routeConfiguration:
    id: leave-in-the-mailbox
    onException:
      - onException:
          exception: [java.lang.Exception]
          redeliveryPolicy: {logExhausted: false}
          steps:
            - bean: {ref: throttledLog, method: reportRouteFailure}

# What mail servers tell an SMTP account. A mail is marked or deleted only after the last step has committed.
- routeTemplate:
    id: bounces
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-in-the-mailbox
      from:
        uri: "ref:mailbox.{{account}}"
        steps:
          - bean: {id: read-report, ref: "bounces.{{account}}", method: read}
          - bean: {id: store-report, ref: "bounces.{{account}}", method: store}

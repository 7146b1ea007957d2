# An exception is logged and not handled, so the mail stays unread and the next poll brings it again.
- routeConfiguration:
    id: leave-in-the-mailbox
    onException:
      - onException:
          exception: [java.lang.Exception]
          redeliveryPolicy: {logExhausted: false}
          steps:
            - bean: {ref: throttledLog, method: reportRouteFailure}

# Reads an account's bounces and complaints. A mail is marked or deleted only after the last step has committed.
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

# Asks a tracking provider for the account's allowance, and for the updates that it could not push.
- routeTemplate:
    id: tracking-poll
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:tracking-poll.{{account}}?delay=0&period=1000&synchronous=true"
        steps:
          - setBody: {id: name-account, constant: "{{account}}"}
          - bean: {id: ask-what-is-due, ref: trackingAccountPoller, method: poll}

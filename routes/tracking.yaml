# Registrations and look-ups go by release.yaml and lane.yaml, where the claim fills each batch. Pushes come in by
# receipts.yaml, and are applied here, in the transaction that takes their outbox entries.
- routeTemplate:
    id: tracking-updates
    parameters:
      - name: queue
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{queue}}"
        steps:
          - bean: {id: read-entries, ref: outbox, method: read}
          - bean: {id: apply-and-publish-events, ref: parcelUpdateProcessor, method: process}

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

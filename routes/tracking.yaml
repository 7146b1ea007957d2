# Registrations and look-ups go by release.yaml and lane.yaml, where the claim fills each batch. Pushes come in by
# receipts.yaml, and are folded here, in the transaction that takes their outbox entries.
- routeTemplate:
    id: fold-parcels
    parameters:
      - name: queue
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{queue}}"
        steps:
          - bean: {id: read-entries, ref: outbox, method: read}
          - bean: {id: fold-and-announce, ref: parcelUpdateProcessor, method: process}

# An account's allowance, and the pushes that its provider gave up on.
- routeTemplate:
    id: rounds
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:rounds.{{account}}?delay=0&period=1000&synchronous=true"
        steps:
          - setBody: {id: name-account, constant: "{{account}}"}
          - bean: {id: ask-what-is-due, ref: trackingAccountPoller, method: poll}

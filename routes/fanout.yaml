# Notifications become deliveries, in the transaction that takes their outbox entries.
- routeTemplate:
    id: fanout
    parameters:
      - name: queue
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{queue}}?concurrentConsumers=2"
        steps:
          - bean: {id: read-entries, ref: outbox, method: read}
          - bean: {id: split-into-deliveries, ref: fanOut, method: split}

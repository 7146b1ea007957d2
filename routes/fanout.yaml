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

# A campaign's recipients get their deliveries as they fall due, a few seconds before their dispatch.
- routeTemplate:
    id: campaigns
    parameters:
      - name: class
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:campaigns.{{class}}?delay=0&period=1000"
        steps:
          - setBody: {id: name-class, constant: "{{class}}"}
          - bean: {id: expand-due-recipients, ref: campaignExpander, method: expandDue}

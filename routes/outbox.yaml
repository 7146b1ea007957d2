# Outbox to broker. Woken after each commit; wake-ups that arrive while it runs become one.
- routeTemplate:
    id: relay
    parameters:
      - name: queue
      - name: rest
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "seda:relay.{{queue}}?size=1&pollTimeout=200"
        steps:
          - bean: {id: lease-entries, ref: outbox, method: lease}
          - split:
              id: each-set
              simple: "${body}"
              stopOnException: true
              steps:
                - to: {id: publish, uri: "jms:queue:barid.{{queue}}"}
          # A lone entry waits for nothing. In a stream, this makes the next set worth its round trips.
          - delay: {id: let-more-gather, constant: "{{rest}}", asyncDelayed: false}

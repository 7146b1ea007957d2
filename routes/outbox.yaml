# Outbox to broker. Each commit triggers it, and the triggers that arrive during a run merge into one.
- routeTemplate:
    id: relay
    parameters:
      - name: queue
      - name: linger
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "seda:relay.{{queue}}?size=1&pollTimeout=200"
        steps:
          - bean: {id: lease-entries, ref: outbox, method: lease}
          - split:
              id: each-batch
              simple: "${body}"
              stopOnException: true
              steps:
                - to: {id: publish, uri: "jms:queue:barid.{{queue}}"}
          # The wait comes after the run, so a lone entry is not delayed. Under load, it lets the next batch fill.
          - delay: {id: linger, constant: "{{linger}}", asyncDelayed: false}

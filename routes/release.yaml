# Backlog to lane. Woken when work becomes ready and when a consumer finishes a set.
- routeTemplate:
    id: release
    parameters:
      - name: lane
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "seda:release.{{lane}}?size=1&pollTimeout=200"
        steps:
          - bean: {id: pick-fairly-and-apply-policy, ref: dispatcher, method: release}
          - split:
              id: each-set
              simple: "${body}"
              stopOnException: true
              steps:
                - to: {id: publish, uri: "jms:queue:barid.{{lane}}"}

# A delivery of an ordered type has left its line, so the next one may go.
- routeTemplate:
    id: order
    parameters:
      - name: queue
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{queue}}"
        steps:
          - bean: {id: read-entries, ref: outbox, method: read}
          - bean: {id: wake-the-next, ref: orderingKeys, method: dispatchNext}

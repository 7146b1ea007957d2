# Dispatches waiting work into its lane. It is triggered when work becomes ready, and when a consumer finishes a batch.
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
              id: each-batch
              simple: "${body}"
              stopOnException: true
              steps:
                - to: {id: publish, uri: "jms:queue:barid.{{lane}}"}

# A delivery of an ordered type is finished, so the next one with the same ordering key may go.
- routeTemplate:
    id: ordering
    parameters:
      - name: queue
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{queue}}"
        steps:
          - bean: {id: read-entries, ref: outbox, method: read}
          - bean: {id: dispatch-next, ref: orderingKeys, method: dispatchNext}

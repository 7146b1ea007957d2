# Follow-up work that needs no call, such as fan-out and receipts. It has lanes as calls do, and each batch is done in the
# transaction that takes its entries. The step is named for what the lane does.
- routeTemplate:
    id: outbox
    parameters:
      - name: lane
      - name: step
      - name: consumers
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{lane}}?concurrentConsumers={{consumers}}"
        steps:
          - setVariable: {id: begin-run, name: run, method: {ref: laneRuns, method: "begin('{{lane}}')"}}
          - doTry:
              id: run
              steps:
                - loop:
                    id: while-there-is-work
                    doWhile: true
                    method: {ref: laneRuns, method: awaitNextBatch}
                    steps:
                      - bean: {id: "{{step}}", ref: outbox, method: processNext}
              doFinally:
                id: always
                steps:
                  - bean: {id: end-run, ref: laneRuns, method: end}

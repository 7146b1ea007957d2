# A lane, from its ready work to the provider. A message only says that the lane has work. Its consumer then takes batch
# after batch for up to a second, and one exchange carries each batch.
- routeTemplate:
    id: lane
    parameters:
      - name: lane
      - name: consumers
      - name: dispatch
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
                      - split:
                          id: choose-accounts
                          method: {ref: accountChooser, method: choose}
                          stopOnException: true
                          steps:
                            - to: {id: send-batch, uri: "direct:{{dispatch}}"}
              doFinally:
                id: always
                steps:
                  - bean: {id: end-run, ref: laneRuns, method: end}

# One account's batch. Camel's own throttler counts in one JVM, and its circuit breaker holds a thread for each call, so
# beans do both. A call takes its token as it leaves, and its result is committed with the others of its moment.
# Three steps are the lane's handler's, and are named for what it does in them.
- routeTemplate:
    id: dispatch
    parameters:
      - name: name
      - name: admit
      - name: claim
      - name: call
    route:
      errorHandler:
        noErrorHandler: {}
      from:
        uri: "direct:{{name}}"
        steps:
          - doTry:
              id: with-permits
              steps:
                - filter:
                    id: throttle
                    method: {ref: dispatchSteps, method: throttle}
                    steps:
                      - bean: {id: pick-fairly, ref: dispatchSteps, method: pickFairly}
                      - policy:
                          id: in-one-transaction
                          ref: claimTransaction
                          steps:
                            - bean: {id: "{{admit}}", ref: dispatchSteps, method: filterByPolicy}
                            - bean: {id: "{{claim}}", ref: dispatchSteps, method: claim}
                      - bean: {id: "{{call}}", ref: dispatchSteps, method: callProvider}
              doFinally:
                id: whatever-happened
                steps:
                  - bean: {id: return-unused-permits, ref: dispatchSteps, method: returnUnusedPermits}

# Deliveries and callbacks.
- templatedRoute:
    routeTemplateRef: dispatch
    routeId: dispatch
    prefixId: "dispatch:"
    parameters:
      - {name: name, value: dispatch}
      - {name: admit, value: filter-by-policy}
      - {name: claim, value: render-and-claim}
      - {name: call, value: call-provider}

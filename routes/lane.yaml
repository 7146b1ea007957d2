# Lane to provider. The message is acknowledged once each of its ids is claimed or requeued.
- routeTemplate:
    id: lane
    parameters:
      - name: lane
      - name: consumers
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "jms:queue:barid.{{lane}}?concurrentConsumers={{consumers}}"
        steps:
          - bean: {id: read-lane-message, ref: laneSteps, method: read}
          - setVariable: {id: name-account-route, name: route, simple: "direct:call.${body.accountName}"}
          - loop:
              id: while-any-is-left
              doWhile: true
              simple: "${body.pending}"
              steps:
                - bean: {id: throttle, ref: laneSteps, method: throttle}
                - split:
                    id: claim
                    method: {ref: laneSteps, method: claim}
                    steps:
                      - wireTap:
                          id: start-call
                          uri: "${variable.route}"
                          executorService: "threads.{{lane}}"
          - bean: {id: requeue-unclaimed, ref: laneSteps, method: finish}

# One call to a provider. Only the commit of its result frees its call slot, so the step `record` always runs.
- routeTemplate:
    id: call
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "direct:call.{{account}}"
        steps:
          - setVariable: {id: keep-call, name: call, simple: "${body}"}
          - doTry:
              id: attempt
              steps:
                - circuitBreaker:
                    id: breaker
                    resilience4jConfiguration:
                      circuitBreaker: "breaker.{{account}}"
                      throwExceptionWhenHalfOpenOrOpenState: true
                    steps:
                      - bean: {id: call-provider, ref: callSteps, method: call}
              doCatch:
                - id: not-called
                  exception:
                    - io.github.resilience4j.circuitbreaker.CallNotPermittedException
                    - dev.barid.account.health.CallWithheld
                  steps:
                    - bean: {id: withhold, ref: callSteps, method: withhold}
              doFinally:
                id: always
                steps:
                  - bean: {id: record, ref: callSteps, method: record}

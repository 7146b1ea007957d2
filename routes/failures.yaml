# What happens when a step fails. A route names one of these as its routeConfigurationId.

# For HTTP calls: nothing was acknowledged, and the caller gets a problem reply.
- routeConfiguration:
    id: answer-with-a-problem
    onException:
      - onException:
          exception: [java.lang.Exception]
          handled: {constant: "true"}
          steps:
            - bean: {ref: problemReplies, method: inRoute}

# For stored work: the failure is logged, and the work is taken up again at the next poll, or when its lease runs out.
- routeConfiguration:
    id: leave-to-the-lease
    onException:
      - onException:
          exception: [java.lang.Exception]
          handled: {constant: "true"}
          steps:
            - bean: {ref: throttledLog, method: reportRouteFailure}

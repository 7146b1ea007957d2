# Who owns a failure.

# The caller, who gets a problem reply and was acknowledged nothing.
- routeConfiguration:
    id: answer-with-a-problem
    onException:
      - onException:
          exception: [java.lang.Exception]
          handled: {constant: "true"}
          steps:
            - bean: {ref: problemReplies, method: inRoute}
            - bean: {ref: ingressSteps, method: write}

# The database. The work is still there under a lease or a due time, and is taken up again when that passes.
- routeConfiguration:
    id: leave-to-the-lease
    onException:
      - onException:
          exception: [java.lang.Exception]
          handled: {constant: "true"}
          steps:
            - bean: {ref: throttledLog, method: reportRouteFailure}

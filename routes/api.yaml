# The calls that bring work; webhooks are in receipts.yaml. The other calls of openapi.yaml are Spring MVC controllers.
# A request that gets here has a valid API key and a bounded body. The answer is 202 only once the work is stored.
- rest:
    path: /v1
    post:
      - {id: api.accept, path: /notifications, to: "direct:accept-notification"}
      - {id: api.accept-shipments, path: /shipments, to: "direct:accept-shipments"}

- route:
    id: api.accept
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:accept-notification
      steps:
        - bean: {id: read-notification-call, ref: ingressSteps, method: readNotification}
        - choice:
            id: dry-run-or-accept
            when:
              - method: {ref: ingressSteps, method: isDryRun}
                steps:
                  - bean: {id: answer-with-forecast, ref: ingressSteps, method: dryRun}
            otherwise:
              steps:
                - bean: {id: validate-and-store-notification, ref: ingressSteps, method: storeNotification}
                - bean: {id: acknowledge-notification, ref: ingressSteps, method: replyAccepted}

- route:
    id: api.accept-shipments
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:accept-shipments
      steps:
        - bean: {id: validate-and-store-shipments, ref: ingressSteps, method: storeShipments}
        - bean: {id: acknowledge-shipments, ref: ingressSteps, method: replyAccepted}

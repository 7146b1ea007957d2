# The callers' API, as openapi.yaml describes it. A request that gets here has a valid key and a bounded body.
- rest:
    path: /v1
    post:
      - {id: api.accept, path: /notifications, to: "direct:api.accept"}
    get:
      - {id: api.notification, path: "/notifications/{id}", to: "direct:api.notification"}
      - {id: api.deliveries, path: "/notifications/{id}/deliveries", to: "direct:api.deliveries"}
      - {id: api.delivery, path: "/deliveries/{id}", to: "direct:api.delivery"}

- route:
    id: api.accept
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:api.accept
      steps:
        - bean: {id: read-request, ref: httpEdge, method: readApiRequest}
        - bean: {id: check-and-store, ref: notificationsApi, method: accept}
        - bean: {id: acknowledge, ref: httpEdge, method: write}

- route:
    id: api.notification
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:api.notification
      steps:
        - bean: {id: read-notification-id, ref: httpEdge, method: readApiRequest}
        - bean: {id: count-deliveries, ref: notificationsApi, method: notification}
        - bean: {id: show-notification, ref: httpEdge, method: write}

- route:
    id: api.deliveries
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:api.deliveries
      steps:
        - bean: {id: read-listing, ref: httpEdge, method: readApiRequest}
        - bean: {id: list-deliveries, ref: notificationsApi, method: deliveries}
        - bean: {id: show-deliveries, ref: httpEdge, method: write}

- route:
    id: api.delivery
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:api.delivery
      steps:
        - bean: {id: read-delivery-id, ref: httpEdge, method: readApiRequest}
        - bean: {id: find-delivery, ref: notificationsApi, method: delivery}
        - bean: {id: show-delivery, ref: httpEdge, method: write}

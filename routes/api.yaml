# The callers' API, as openapi.yaml describes it. A request that gets here has a valid key or token and a bounded body.
- rest:
    path: /v1
    post:
      - {id: api.accept, path: "/notifications", to: "direct:notificationController.accept"}
      - {id: api.cancel, path: "/notifications/{id}/cancel", to: "direct:notificationController.cancel"}
      - {id: api.pause, path: "/notifications/{id}/pause", to: "direct:notificationController.pause"}
      - {id: api.resume, path: "/notifications/{id}/resume", to: "direct:notificationController.resume"}
      - {id: api.approve, path: "/notifications/{id}/approve", to: "direct:notificationController.approve"}
      - {id: api.preview, path: "/previews", to: "direct:notificationController.preview"}
      - {id: api.report, path: "/deliveries/{id}/events", to: "direct:pushReportController.fromTenant"}
      - {id: api.record-consent, path: "/consents", to: "direct:userController.recordConsent"}
      - {id: api.accept-erasure, path: "/erasures", to: "direct:userController.acceptErasure"}
      - {id: api.accept-shipments, path: "/shipments", to: "direct:shipmentController.accept"}
      - {id: api.stop-shipment, path: "/shipments/{id}/stop", to: "direct:shipmentController.stop"}
      - {id: api.restart-shipment, path: "/shipments/{id}/restart", to: "direct:shipmentController.restart"}
      - {id: api.inbox-token, path: "/users/{id}/inbox/tokens", to: "direct:inboxController.mintToken"}
      - {id: api.inbox-read-all, path: "/users/{id}/inbox/read", to: "direct:inboxController.readAll"}
      - {id: api.inbox-read, path: "/users/{id}/inbox/{delivery_id}/read", to: "direct:inboxController.read"}
      - {id: api.inbox-archive, path: "/users/{id}/inbox/{delivery_id}/archive", to: "direct:inboxController.archive"}
    put:
      - {id: api.put-user, path: "/users/{id}", to: "direct:userController.put"}
      - {id: api.put-device, path: "/users/{id}/devices/{token}", to: "direct:userController.putDevice"}
      - {id: api.put-preferences, path: "/users/{id}/preferences", to: "direct:userController.putPreferences"}
    patch:
      - {id: api.correct-shipment, path: "/shipments/{id}", to: "direct:shipmentController.correct"}
    get:
      - {id: api.shipments, path: "/shipments", to: "direct:shipmentController.list"}
      - {id: api.shipment, path: "/shipments/{id}", to: "direct:shipmentController.show"}
      - {id: api.campaigns, path: "/notifications", to: "direct:notificationController.campaigns"}
      - {id: api.notification, path: "/notifications/{id}", to: "direct:notificationController.notification"}
      - {id: api.deliveries, path: "/notifications/{id}/deliveries", to: "direct:notificationController.deliveries"}
      - {id: api.delivery, path: "/deliveries/{id}", to: "direct:notificationController.delivery"}
      - {id: api.audience, path: "/audiences/{id}", to: "direct:audienceController.show"}
      - {id: api.user, path: "/users/{id}", to: "direct:userController.show"}
      - {id: api.preferences, path: "/users/{id}/preferences", to: "direct:userController.showPreferences"}
      - {id: api.inbox, path: "/users/{id}/inbox", to: "direct:inboxController.list"}
      - {id: api.erasure, path: "/erasures/{id}", to: "direct:userController.showErasure"}
      - {id: api.consents, path: "/consents", to: "direct:userController.consentHistory"}
      - {id: api.reports, path: "/reports", to: "direct:reportController.show"}
    delete:
      - {id: api.erase-attachments, path: "/notifications/{id}/attachments", to: "direct:notificationController.eraseAttachments"}
      - {id: api.discard-audience, path: "/audiences/{id}", to: "direct:audienceController.discard"}
      - {id: api.erase-user, path: "/users/{id}", to: "direct:userController.erase"}
      - {id: api.delete-device, path: "/users/{id}/devices/{token}", to: "direct:userController.deleteDevice"}

# The page behind an unsubscribe link, whose token is its only credential.
- rest:
    path: /u
    get:
      - {id: page.show, path: "/{token}", to: "direct:preferencePageController.show"}
    post:
      - {id: page.choose, path: "/{token}", to: "direct:preferencePageController.choose"}

# Where an app reports a push, by the signed link that the push held.
- rest:
    path: /r
    post:
      - {id: app.report, path: "/{token}", to: "direct:pushReportController.fromApp"}

# Made once for each call above, whose target names a bean and its method.
- routeTemplate:
    id: answer
    parameters:
      - name: bean
      - name: method
    route:
      routeConfigurationId: answer-with-a-problem
      from:
        uri: "direct:{{bean}}.{{method}}"
        steps:
          - bean: {id: read-request, ref: ingressSteps, method: readApiRequest}
          - bean: {id: act, ref: "{{bean}}", method: "{{method}}"}
          - bean: {id: write-reply, ref: ingressSteps, method: write}

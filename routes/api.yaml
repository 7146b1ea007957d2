# The callers' API, as openapi.yaml describes it. A request that gets here has a valid key or token and a bounded body.
- rest:
    path: /v1
    post:
      - {id: api.accept, path: "/notifications", to: "direct:notificationsApi.accept"}
      - {id: api.cancel, path: "/notifications/{id}/cancel", to: "direct:notificationsApi.cancel"}
      - {id: api.pause, path: "/notifications/{id}/pause", to: "direct:notificationsApi.pause"}
      - {id: api.resume, path: "/notifications/{id}/resume", to: "direct:notificationsApi.resume"}
      - {id: api.approve, path: "/notifications/{id}/approve", to: "direct:notificationsApi.approve"}
      - {id: api.preview, path: "/previews", to: "direct:notificationsApi.preview"}
      - {id: api.report, path: "/deliveries/{id}/events", to: "direct:pushReportsApi.fromTenant"}
      - {id: api.record-consent, path: "/consents", to: "direct:usersApi.recordConsent"}
      - {id: api.accept-erasure, path: "/erasures", to: "direct:usersApi.acceptErasure"}
      - {id: api.accept-shipments, path: "/shipments", to: "direct:shipmentsApi.accept"}
      - {id: api.stop-shipment, path: "/shipments/{id}/stop", to: "direct:shipmentsApi.stop"}
      - {id: api.restart-shipment, path: "/shipments/{id}/restart", to: "direct:shipmentsApi.restart"}
      - {id: api.inbox-token, path: "/users/{id}/inbox/tokens", to: "direct:inboxApi.mintToken"}
      - {id: api.inbox-read-all, path: "/users/{id}/inbox/read", to: "direct:inboxApi.readAll"}
      - {id: api.inbox-read, path: "/users/{id}/inbox/{delivery_id}/read", to: "direct:inboxApi.read"}
      - {id: api.inbox-archive, path: "/users/{id}/inbox/{delivery_id}/archive", to: "direct:inboxApi.archive"}
    put:
      - {id: api.put-user, path: "/users/{id}", to: "direct:usersApi.put"}
      - {id: api.put-device, path: "/users/{id}/devices/{token}", to: "direct:usersApi.putDevice"}
      - {id: api.put-preferences, path: "/users/{id}/preferences", to: "direct:usersApi.putPreferences"}
    patch:
      - {id: api.correct-shipment, path: "/shipments/{id}", to: "direct:shipmentsApi.correct"}
    get:
      - {id: api.shipments, path: "/shipments", to: "direct:shipmentsApi.list"}
      - {id: api.shipment, path: "/shipments/{id}", to: "direct:shipmentsApi.show"}
      - {id: api.campaigns, path: "/notifications", to: "direct:notificationsApi.campaigns"}
      - {id: api.notification, path: "/notifications/{id}", to: "direct:notificationsApi.notification"}
      - {id: api.deliveries, path: "/notifications/{id}/deliveries", to: "direct:notificationsApi.deliveries"}
      - {id: api.delivery, path: "/deliveries/{id}", to: "direct:notificationsApi.delivery"}
      - {id: api.audience, path: "/audiences/{id}", to: "direct:audiencesApi.show"}
      - {id: api.user, path: "/users/{id}", to: "direct:usersApi.show"}
      - {id: api.preferences, path: "/users/{id}/preferences", to: "direct:usersApi.showPreferences"}
      - {id: api.inbox, path: "/users/{id}/inbox", to: "direct:inboxApi.list"}
      - {id: api.erasure, path: "/erasures/{id}", to: "direct:usersApi.showErasure"}
      - {id: api.consents, path: "/consents", to: "direct:usersApi.consentHistory"}
      - {id: api.reports, path: "/reports", to: "direct:reportsApi.show"}
    delete:
      - {id: api.erase-attachments, path: "/notifications/{id}/attachments", to: "direct:notificationsApi.eraseAttachments"}
      - {id: api.discard-audience, path: "/audiences/{id}", to: "direct:audiencesApi.discard"}
      - {id: api.erase-user, path: "/users/{id}", to: "direct:usersApi.erase"}
      - {id: api.delete-device, path: "/users/{id}/devices/{token}", to: "direct:usersApi.deleteDevice"}

# The page behind an unsubscribe link, whose token is its only credential.
- rest:
    path: /u
    get:
      - {id: page.show, path: "/{token}", to: "direct:preferencePage.show"}
    post:
      - {id: page.choose, path: "/{token}", to: "direct:preferencePage.choose"}

# Where an app reports a push, by the signed link that the push held.
- rest:
    path: /r
    post:
      - {id: app.report, path: "/{token}", to: "direct:pushReportsApi.fromApp"}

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
          - bean: {id: read-request, ref: httpEdge, method: readApiRequest}
          - bean: {id: act, ref: "{{bean}}", method: "{{method}}"}
          - bean: {id: write-reply, ref: httpEdge, method: write}

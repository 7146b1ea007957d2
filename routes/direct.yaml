# Requests from a home's own routes, made once for each tenant. A failure goes back to the calling route. With an
# error handler here, the caller's own handler would not redeliver.
- routeTemplate:
    id: direct-notifications
    parameters:
      - name: tenant
      - name: uri
    route:
      errorHandler:
        noErrorHandler: {}
      from:
        uri: "{{uri}}"
        steps:
          - bean: {id: check-and-store-request, ref: directIntake, method: "accept(${exchange}, '{{tenant}}')"}

# Requests from a home's own routes, made once for each tenant. The route that called owns a failure: an error handler
# here would use it up, and the caller's would not redeliver.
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

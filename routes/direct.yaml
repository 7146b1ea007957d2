# Requests from a home's own routes. Every tenant's direct:barid.in.<tenant>.notifications leads here. A failure goes
# back to the calling route. With an error handler here, the caller's own handler would not redeliver.
- route:
    id: direct.in.notifications
    errorHandler:
      noErrorHandler: {}
    from:
      uri: direct:barid.in
      steps:
        - bean: {id: check-and-store-request, ref: directIntake, method: accept}

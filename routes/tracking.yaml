# The dispatch route of lane.yaml for tracking.live and tracking.backfill. Camel's own aggregator would hold shipments in
# memory, where a crash loses them and none can be overtaken. So a batch is filled from the queue once its call has a permit.
- templatedRoute:
    routeTemplateRef: dispatch
    routeId: register-shipments
    prefixId: "register-shipments:"
    parameters:
      - {name: name, value: register-shipments}
      - {name: admit, value: fill-batches}
      - {name: claim, value: mark-submitting-and-claim}
      - {name: call, value: register-batches}

# The same for tracking.reconcile, whose calls register nothing.
- templatedRoute:
    routeTemplateRef: dispatch
    routeId: reconcile-parcels
    prefixId: "reconcile-parcels:"
    parameters:
      - {name: name, value: reconcile-parcels}
      - {name: admit, value: fill-batches}
      - {name: claim, value: claim-parcels}
      - {name: call, value: look-up-stop-or-restart}

# Asks a tracking provider for the account's allowance, and for the updates that it could not push.
- routeTemplate:
    id: tracking-poll
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:tracking-poll.{{account}}?delay=0&period=1000&synchronous=true"
        steps:
          - setBody: {id: name-account, constant: "{{account}}"}
          - bean: {id: ask-what-is-due, ref: trackingAccountPoller, method: poll}

# Requests from JMS producers. There are four routes, whatever the number of tenants: for transactional, normal and bulk
# notifications, and for shipments. The broker has diverted the notifications by class, so that a login code waits for
# neither the checks nor the limit of a campaign.
#
# An exchange carries the oldest messages of one tenant's queue. Where HTTP would answer 429 or 503, that request and
# those behind it stay unacknowledged, and come again in a later batch. After a failure, the broker delivers all again.
- routeTemplate:
    id: jms-intake
    parameters:
      - name: queues
    route:
      errorHandler:
        noErrorHandler: {}
      from:
        uri: "ref:{{queues}}"
        steps:
          - bean: {id: read-requests, ref: jmsRequestReader, method: read}
          - choice:
              id: by-kind
              when:
                - id: if-shipments
                  simple: "${body.ofShipments}"
                  steps:
                    - bean: {id: check-and-store-shipments, ref: jmsIntake, method: acceptShipments}
              otherwise:
                id: if-notifications
                steps:
                  - bean: {id: check-and-store-notifications, ref: jmsIntake, method: acceptNotifications}
          - bean: {id: report-rejections, ref: jmsReplies, method: reportRejections}
          - bean: {id: reply-to-producers, ref: jmsReplies, method: reply}
          - bean: {id: acknowledge-answered, ref: jmsReplies, method: acknowledge}

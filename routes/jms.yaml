# Requests from JMS producers. A route's end commits its session, which acknowledges the message. Each queue has one
# consumer, which keeps the order.

# A failure rolls the session back, and the broker delivers the message again.
- routeConfiguration:
    id: leave-on-the-queue
    onException:
      - onException:
          exception: [java.lang.Exception]
          handled: {constant: "true"}
          steps:
            - bean: {ref: jmsRequestReader, method: report}
            - delay: {constant: "1000", asyncDelayed: false}
            - rollback: {markRollbackOnly: true}

# One route for each of a tenant's queues. The broker has diverted the notifications by class, so that a login code
# waits for neither the checks nor the limit of a campaign.
- routeTemplate:
    id: jms-intake
    parameters:
      - name: kind
      - name: tenant
      - name: queue
    route:
      routeConfigurationId: leave-on-the-queue
      from:
        uri: "jms:queue:{{queue}}"
        parameters:
          transacted: true
          lazyCreateTransactionManager: false
          errorHandlerLoggingLevel: DEBUG
          mapJmsMessage: false
          headerFilterStrategy: "#jmsNoHeaders"
        steps:
          - setVariable: {id: set-tenant, name: tenant, constant: "{{tenant}}"}
          - setVariable: {id: set-kind, name: kind, constant: "{{kind}}"}
          - bean: {id: read-request, ref: jmsRequestReader, method: read}
          - to: {id: accept-request, uri: "direct:jms.accept"}

# Where HTTP would answer 429 or 503, the consumer keeps the message and tries again. Rolling it back instead would use
# up the broker's delivery attempts.
- route:
    id: jms.accept
    routeConfigurationId: leave-on-the-queue
    from:
      uri: direct:jms.accept
      steps:
        - loop:
            id: until-answered
            doWhile: true
            simple: "${body.unanswered}"
            steps:
              - filter:
                  id: if-stopping
                  method: {ref: jmsRequestReader, method: isStopping}
                  steps:
                    - rollback: {id: leave-for-the-next-start, markRollbackOnly: true}
              - choice:
                  id: by-kind
                  when:
                    - id: if-shipments
                      simple: "${body.ofShipments}"
                      steps:
                        - bean: {id: check-and-store-shipments, ref: jmsIntake, method: acceptShipments}
                  otherwise:
                    id: if-a-notification
                    steps:
                      - bean: {id: check-and-store-message, ref: jmsIntake, method: acceptNotification}
              - delay: {id: wait-out-limit-or-outage, simple: "${body.pauseMillis}", asyncDelayed: false}
        - filter:
            id: if-message-refused
            simple: "${body.refused}"
            steps:
              - bean: {id: report-rejection, ref: jmsReplies, method: reportRejection}
        - bean: {id: reply-to-producer, ref: jmsReplies, method: reply}

# Providers' receipts, inbound messages and tracking updates. The answer is 2xx only once the event is stored.
- rest:
    path: /webhooks
    post:
      - {id: webhooks, path: "/{account}", to: "direct:webhooks"}

- route:
    id: webhooks
    routeConfigurationId: answer-with-a-problem
    from:
      uri: direct:webhooks
      steps:
        - bean: {id: read-raw-bytes, ref: ingressSteps, method: readWebhook}
        - bean: {id: verify-signature, ref: webhookReceiver, method: verify}
        - bean: {id: store-once, ref: webhookReceiver, method: store}
        - bean: {id: acknowledge-event, ref: ingressSteps, method: acknowledge}

# Asks the provider for a delivery's status, where no reply or no final receipt came.
- routeTemplate:
    id: look-up
    parameters:
      - name: account
    route:
      routeConfigurationId: leave-to-the-lease
      from:
        uri: "timer:look-up.{{account}}?period=1000&synchronous=true"
        steps:
          - setBody: {id: name-account, constant: "{{account}}"}
          - split:
              id: each-due
              method: {ref: statusLookUps, method: takeDue}
              parallelProcessing: true
              steps:
                - bean: {id: ask-provider, ref: statusLookUps, method: lookUp}

# Whether a payment went through, on both channels.
title: Payment results
class: transactional
channels: [sms, email]
params:
  amount: {}
  order_id: {}
  succeeded: {default: true}
templates:
  1:
    sms:
      body: >-
        {{tenant.brand}}: your payment of {{amount}} for order {{order_id}}
        {{#succeeded}}went through.{{/succeeded}}{{^succeeded}}was declined. Please try another card.{{/succeeded}}
    email:
      subject: "Payment {{#succeeded}}received{{/succeeded}}{{^succeeded}}declined{{/succeeded}} for order {{order_id}}"
      text: |
        {{#succeeded}}
        We have received your payment of {{amount}} for order {{order_id}}. Thank you.
        {{/succeeded}}
        {{^succeeded}}
        Your payment of {{amount}} for order {{order_id}} was declined. Please try another card.
        {{/succeeded}}

# One notification on all four channels. The demo writes this file anew at each start.
title: Shipping news
class: normal
channels: [sms, email, push, inbox]
params:
  order_id: {}
templates:
  1:
    sms:
      body: "{{tenant.brand}}: order {{order_id}} has shipped."
    email:
      subject: "Order {{order_id}} has shipped"
      text: "Your order {{order_id}} is on its way. To stop these mails: {{unsubscribe_url}}"
    push:
      title: Your order has shipped
      body: "Order {{order_id}} is on its way."
      url: "acme://orders/{{order_id}}"
      data: {order_id: "{{order_id}}"}
    inbox:
      title: Your order has shipped
      body: "Order {{order_id}} is on its way."

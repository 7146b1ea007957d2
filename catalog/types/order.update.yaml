# Where an order stands. It waits out a provider's outage for up to 12 hours.
title: Order updates
class: transactional
channels: [email]
params:
  order_id: {}
  status: {}
  # Each with a name and a quantity.
  items: {type: list, default: []}
  tracking_url: {default: ""}
templates:
  1:
    email:
      subject: "Order {{order_id}} is {{status}}"
      text: |
        Your order {{order_id}} is {{status}}.

        {{#items}}
        {{quantity}} x {{name}}
        {{/items}}
        {{#tracking_url}}

        Follow it: {{tracking_url}}
        {{/tracking_url}}
      html_file: order.update.html
      layout: standard

# The hub sends this itself, for the tenants that name it in shipment_notifications.
title: Parcel deliveries
class: normal
channels: [email]
fallback: {email: [sms]}
params:
  tracking_number: {}
  tracking_url: {default: ""}
  order_id: {default: ""}
templates:
  1:
    email:
      subject: "Your parcel has arrived"
      text: "Your parcel {{tracking_number}}{{#order_id}} of order {{order_id}}{{/order_id}} has been delivered.{{#tracking_url}} See its journey: {{tracking_url}}{{/tracking_url}}"
    sms: {body: "{{tenant.brand}}: your parcel {{tracking_number}} has been delivered."}

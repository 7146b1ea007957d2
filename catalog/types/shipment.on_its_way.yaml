# For IN_TRANSIT or OUT_FOR_DELIVERY in shipment_notifications.
title: Parcels on their way
class: normal
channels: [email]
fallback: {email: [sms]}
params:
  tracking_url: {}
  carrier_name: {default: ""}
  estimated_delivery: {type: date, default: ""}
templates:
  1:
    email:
      subject: "Your parcel is on its way"
      text: |
        Your parcel is on its way{{#carrier_name}} with {{carrier_name}}{{/carrier_name}}{{#estimated_delivery}}, and is expected by {{estimated_delivery}}{{/estimated_delivery}}.
        Follow it here: {{tracking_url}}
    sms: {body: "{{tenant.brand}}: your parcel is on its way. {{tracking_url}}"}

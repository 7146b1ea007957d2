# For LATE and STUCK in shipment_notifications. It has no SMS, as a promised day ends at midnight.
title: Parcel delays
class: normal
channels: [email]
params:
  tracking_number: {}
  tracking_url: {}
  carrier_name: {default: ""}
  estimated_delivery: {type: date, default: ""}
templates:
  1:
    email:
      subject: "Your parcel is delayed"
      text: |
        We are sorry: your parcel {{tracking_number}}{{#carrier_name}} with {{carrier_name}}{{/carrier_name}} is taking longer than it should.
        {{#estimated_delivery}}
        It is now expected by {{estimated_delivery}}.
        {{/estimated_delivery}}
        Follow it here: {{tracking_url}}

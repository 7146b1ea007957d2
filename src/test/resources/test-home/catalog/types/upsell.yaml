class: normal
category: Marketing
channels: [sms]
params: {code: {}}
templates:
  1:
    sms: {body: "Upsell {{code}}"}

class: normal
channels: [sms]
dedupe_window: 30s
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}

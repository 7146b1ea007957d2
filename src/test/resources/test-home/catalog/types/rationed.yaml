class: normal
channels: [sms]
retry: {max_attempts: 1}
dedupe_window: 1h
frequency_cap: {max: 1, per: 1h}
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}

class: normal
channels: [sms]
fallback: {sms: [push]}
fallback_after: 30s
params: {code: {}}
templates:
  1:
    sms: {body: "Code {{code}}"}
    push: {body: "Code {{code}}"}

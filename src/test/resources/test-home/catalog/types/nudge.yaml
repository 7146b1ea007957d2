class: normal
channels: [sms]
fallback: {sms: [push]}
fallback_after: 1m
params: {code: {}}
templates:
  1:
    sms: {body: "Code {{code}}"}
    push: {body: "Code {{code}}"}

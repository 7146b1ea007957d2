class: normal
channels: [sms]
fallback: {sms: [email]}
fallback_after: 1m
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}
    email: {subject: Code, text: "Code {{code}}"}

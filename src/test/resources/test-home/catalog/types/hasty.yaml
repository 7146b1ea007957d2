class: transactional
fallback: {sms: [email]}
fallback_after: 30s
channels: [sms]
ttl: 1h
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}
    email: {subject: Code, text: "Code {{code}}"}

class: normal
channels: [sms]
fallback: {sms: [email]}
frequency_cap: {max: 2, per: 1h}
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}
    email: {subject: Code, text: "Code {{code}}"}

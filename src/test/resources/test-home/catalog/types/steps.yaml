class: normal
channels: [sms]
ordered: true
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}

class: bulk
channels: [sms]
consent: opt_in
params: {code: {secret: true}}
templates:
  1:
    sms: {body: "Code {{code}}"}

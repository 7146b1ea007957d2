class: bulk
category: newsletters
channels: [sms]
params: {code: {}}
templates:
  1:
    sms: {body: "Weekly {{code}}"}

class: normal
category: social
channels: [sms]
params: {code: {}}
templates:
  1:
    sms: {body: "Likes {{code}}"}

class: normal
channels: [sms]
params: {text: {default: ""}}
templates:
  1: {sms: {body: First version}}
  2: {sms: {body: "{{text}}"}}

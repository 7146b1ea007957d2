class: normal
channels: [sms]
ttl: 30d
params: {word: {}}
templates: {1: {sms: {body: "{{word}}"}}}

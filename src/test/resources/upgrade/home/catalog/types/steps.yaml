class: normal
channels: [sms]
ttl: 30d
ordered: true
params: {word: {}}
templates: {1: {sms: {body: "{{word}}"}}}

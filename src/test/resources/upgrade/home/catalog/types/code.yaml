class: transactional
channels: [sms]
ttl: 30d
params: {word: {secret: true}}
templates: {1: {sms: {body: "{{word}}"}}}

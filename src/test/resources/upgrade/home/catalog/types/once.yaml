class: normal
channels: [sms]
ttl: 30d
retry: {max_attempts: 1}
params: {word: {secret: true}}
templates: {1: {sms: {body: "{{word}}"}}}

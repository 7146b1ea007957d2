class: normal
channels: [sms]
fallback: {sms: [email]}
fallback_after: 2h
ttl: 30d
params: {word: {secret: true}}
templates: {1: {sms: {body: "{{word}}"}, email: {subject: Fallback, text: "{{word}}"}}}

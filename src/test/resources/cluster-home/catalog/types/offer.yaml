class: bulk
channels: [sms]
ttl: 1h
params: {code: {secret: true}}
templates: {1: {sms: {body: "Offer {{code}}"}}}

class: bulk
channels: [sms]
consent: opt_in
params: {word: {}}
templates: {1: {sms: {body: "{{word}}"}}}

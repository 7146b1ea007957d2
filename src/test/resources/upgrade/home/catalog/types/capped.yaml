class: normal
channels: [sms]
frequency_cap: {max: 1, per: 20d}
params: {word: {}}
templates: {1: {sms: {body: "{{word}}"}}}

class: normal
channels: [sms]
dedupe_window: 20d
params: {word: {}}
templates: {1: {sms: {body: "{{word}}"}}}

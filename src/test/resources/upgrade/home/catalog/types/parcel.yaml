class: normal
channels: [sms]
params: {order_id: {}, word: {}}
templates: {1: {sms: {body: "{{word}} {{order_id}}"}}}

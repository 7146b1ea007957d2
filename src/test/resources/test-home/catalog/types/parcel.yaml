class: normal
channels: [sms]
params: {tracking_number: {}, carrier: {}, order_id: {}, status: {}, first_name: {default: friend}}
templates: {1: {sms: {body: "{{first_name}}: {{order_id}} is {{status}} ({{carrier}} {{tracking_number}})"}}}

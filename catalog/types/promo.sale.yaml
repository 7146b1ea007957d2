# A campaign. It gets whatever capacity more urgent work leaves.
title: Offers and sales
class: bulk
channels: [sms]
ttl: 12h
params:
  offer: {}
  url: {}
  name: {default: ""}
templates:
  1:
    sms:
      body: "{{tenant.brand}}: {{#name}}{{name}}, {{/name}}{{offer}} {{url}} Reply STOP to opt out."

class: bulk
channels: [sms]
ttl: 12h
params:
  firstName: {}
  voucher: {secret: true, default: ""}
templates:
  1:
    sms: {body: "Hi {{firstName}}{{#voucher}}, use {{voucher}}{{/voucher}}"}
    locales:
      ms: {sms: {body: "Hai {{firstName}}"}}

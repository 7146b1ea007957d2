class: normal
channels: [sms]
templates:
  1:
    sms: {body: default}
    locales:
      de: {sms: {body: de}}
      en-GB: {sms: {body: en-GB}}
      es: {sms: {body: es}}
      he: {sms: {body: he}}
      nb: {sms: {body: nb}}
      pt-BR: {sms: {body: pt-BR}}
      Russian: {sms: {body: ru}}
      zh: {sms: {body: zh}}
      zh-Hant: {sms: {body: zh-Hant}}

class: normal
channels: [email]
ttl: 30d
params: {word: {}, items: {type: list, default: []}}
templates:
  1:
    email: {subject: Invoice, text: "{{word}}"}
    locales:
      de:
        email:
          subject: Rechnung
          text: "{{word}} von {{tenant.brand}}:{{#items}} {{name}}{{/items}}"
          html: "<p>{{word}}</p>"
          layout: plain

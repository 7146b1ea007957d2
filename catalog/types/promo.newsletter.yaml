# A campaign by e-mail, with a layout and a link to unsubscribe.
title: Newsletter
class: bulk
channels: [email]
ttl: 2d
params:
  headline: {}
  message: {}
  url: {}
  button: {default: Read more}
  name: {default: ""}
templates:
  1:
    email:
      subject: "{{headline}}"
      text: |
        Hello{{#name}} {{name}}{{/name}},

        {{message}}

        {{button}}: {{url}}

        Unsubscribe: {{unsubscribe_url}}
      html_file: promo.newsletter.html
      layout: standard

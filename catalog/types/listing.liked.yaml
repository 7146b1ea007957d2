# A digest. A listing's first like is sent at once, and those of the next ten minutes together.
class: normal
category: social
params:
  listing: {}
  who: {}
steps:
  - digest: {by: [listing], window: 10m, leading: true}
  - send: [email]
templates:
  1:
    email:
      subject: "{{#digest.count.one}}{{who}}{{/digest.count.one}}{{^digest.count.one}}{{digest.count}} people{{/digest.count.one}} liked {{listing}}"
      text: "{{listing}} was liked by {{#digest.items}}{{who}}{{^-last}}, {{/-last}}{{/digest.items}}."

class: normal
params: {code: {}}
steps:
  - digest: {window: 3s, keep: 100}
  - send: [inbox]
templates: {1: {inbox: {body: "{{digest.count}}{{#digest.items}} {{code}}{{/digest.items}}"}}}

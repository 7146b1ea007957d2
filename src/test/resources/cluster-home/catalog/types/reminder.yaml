class: normal
params: {code: {}}
steps:
  - wait: 2s
  - send: [inbox]
templates: {1: {inbox: {body: "1 {{code}}"}}}

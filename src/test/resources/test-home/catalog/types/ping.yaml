class: normal
channels: [push]
fallback: {push: [email]}
fallback_after: 10m
dedupe_window: 30s
params: {code: {}, link: {default: ""}}
templates:
  1:
    push: {title: Order, body: "Code {{code}}", url: "{{link}}", data: {order: "{{code}}"}}
    email: {subject: Code, text: "Code {{code}}"}

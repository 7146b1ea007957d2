class: transactional
channels: [inbox]
ttl: 1h
params: {text: {}, title: {default: News}, link: {default: /news}}
templates:
  1:
    inbox: {title: "{{title}}", body: "{{text}}", url: "{{link}}", data: {kind: note}}

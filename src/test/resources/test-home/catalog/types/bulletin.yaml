class: bulk
channels: [inbox]
ttl: 1h
params: {text: {}}
templates:
  1:
    inbox: {body: "{{text}}"}

class: normal
channels: [push]
ttl: 30d
params: {word: {}}
templates: {1: {push: {body: "{{word}}"}}}

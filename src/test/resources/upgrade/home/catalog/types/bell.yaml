class: normal
channels: [inbox]
ttl: 30d
params: {word: {}}
templates: {1: {inbox: {title: Bell, body: "{{word}}", url: "/news/{{word}}", data: {word: "{{word}}"}}}}

# Someone did something that concerns the recipient. Stale after an hour.
title: Activity that concerns you
class: normal
channels: [email]
ttl: 1h
params:
  actor: {}
  action: {}
  url: {}
templates:
  1:
    email:
      subject: "{{actor}} {{action}}"
      text: "{{actor}} {{action}}: {{url}}"
      html: <p><strong>{{actor}}</strong> {{action}}.</p><p><a href="{{url}}">Take a look</a></p>
      layout: standard

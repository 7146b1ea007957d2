# A reminder before an event. Callers should set expire_at to its start.
title: Event reminders
class: normal
channels: [sms]
fallback: {sms: [email]}
ttl: 6h
params:
  event: {}
  starts: {}
  place: {default: ""}
templates:
  1:
    sms:
      body: "{{tenant.brand}} reminder: {{event}} starts {{starts}}{{#place}} at {{place}}{{/place}}."
    email:
      subject: "Reminder: {{event}}"
      text: "{{event}} starts {{starts}}{{#place}} at {{place}}{{/place}}. See you there."

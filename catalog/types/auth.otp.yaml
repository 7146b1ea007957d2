# A login code. It is useless after five minutes, and a second copy does no harm.
class: transactional
channels: [sms]
fallback: {sms: [email]}
# Also when the SMS is stuck behind an outage, which is no definite failure.
fallback_after: 1m
ttl: 5m
on_unknown: retry
exempt_from: [opt_out, quiet_hours]
retry: {max_attempts: 10}
params:
  code: {secret: true}
templates:
  1:
    sms:
      body: "{{code}} is your {{tenant.brand}} code. It expires in 5 minutes. Never share it."
    email:
      subject: "Your {{tenant.brand}} code"
      text: "{{code}} is your {{tenant.brand}} code. It expires in 5 minutes. Never share it."
      html: |
        <p>Your code is</p>
        <p style="font-size:32px;font-weight:700;letter-spacing:4px">{{code}}</p>
        <p>It expires in 5 minutes. Never share it.</p>
      layout: standard
    locales:
      ms:
        sms:
          body: "{{code}} ialah kod {{tenant.brand}} anda. Sah selama 5 minit. Jangan kongsi kod ini."
      de:
        sms:
          body: "{{code}} ist Ihr Code für {{tenant.brand}}. Er gilt 5 Minuten. Geben Sie ihn nicht weiter."

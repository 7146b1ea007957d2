# SMS through Sinch.
# Set these environment variables:
#   SINCH_REGION - the service plan's region: us, eu, au, br or ca
#   SINCH_SERVICE_PLAN_ID - the service plan's id
#   SINCH_API_TOKEN - its API token
#   SINCH_FROM - the sender
#   SINCH_WEBHOOK_TOKEN - a secret that you make up, as with: openssl rand -hex 24
# For STOP and replies, set the service plan's callback URL to:
#   <barid.public-url>/webhooks/<account>?token=<SINCH_WEBHOOK_TOKEN>
kind: http
provider_name: Sinch
channel: sms
base_url: "https://${SINCH_REGION}.sms.api.sinch.com"
from: "${SINCH_FROM}"
# Sinch takes three days at most, by its own clock.
longest_validity: 71h
request:
  path: "/xms/v1/${SINCH_SERVICE_PLAN_ID}/batches"
  headers: &login {Authorization: "Bearer ${SINCH_API_TOKEN}", Accept: application/json}
  json:
    type: mt_text
    from: "{{from}}"
    to: ["{{to}}"]
    body: "{{body}}"
    expire_at: "{{expires_at}}"
    client_reference: "{{attempt_id}}"
    callback_url: "{{receipt_url}}"
    # Sinch refuses to report when it has no URL to report to.
    delivery_report: {$if: "{{receipt_url}}", $then: per_recipient_final}
reply:
  message_id: /id
  code: /code
  codes:
    illegal_number_type: {means: rejected, text: "refused that kind of number"}
receipts:
  token: {secret: "${SINCH_WEBHOOK_TOKEN}"}
  message_id: /batch_id
  attempt_id: /client_reference
  status: /status
  statuses:
    Queued: accepted
    Dispatched: accepted
    Unknown: accepted
    Delivered: delivered
    Aborted: failed
    Cancelled: failed
    Rejected: failed
    Deleted: failed
    Failed: failed
    Expired: failed
  code: [/code, /status]
  codes:
    402: {means: no_route, text: "has no route to that number"}
    404: {means: unreachable, text: "could not deliver the message for now"}
    406: expired_at_provider
    410:
      means: sender_incident
      text: "has no default sender for the plan"
      next_step: "Check from in {file}, and reload."
    412: {means: no_route, text: "says that the plan does not cover that country"}
    Failed: unreachable
    Expired: expired_at_provider
  # A reply may carry the client_reference of the message that it answers.
  inbound: {when: {/type: mo_text}, id: /id, from: /from, to: /to, text: /body}
look_up:
  request: {path: "/xms/v1/${SINCH_SERVICE_PLAN_ID}/batches/{{message_id}}/delivery_report", headers: *login}
  each: /statuses

# SMS through Plivo.
# Set these environment variables:
#   PLIVO_AUTH_ID - the account's Auth ID
#   PLIVO_AUTH_TOKEN - its Auth Token
#   PLIVO_FROM - the sender
#   PLIVO_WEBHOOK_TOKEN - a secret that you make up, as with: openssl rand -hex 24
# For STOP and replies, set the message URL of each number's application, with POST, to:
#   <barid.public-url>/webhooks/<account>?token=<PLIVO_WEBHOOK_TOKEN>
kind: http
provider_name: Plivo
channel: sms
base_url: https://api.plivo.com
from: "${PLIVO_FROM}"
longest_validity: 10799s
request:
  path: "/v1/Account/${PLIVO_AUTH_ID}/Message/"
  basic_auth: &login {username: "${PLIVO_AUTH_ID}", password: "${PLIVO_AUTH_TOKEN}"}
  json:
    src: "{{from}}"
    dst: "{{to}}"
    text: "{{body}}"
    url: "{{receipt_url}}"
    message_expiry: {$number: "{{seconds_left}}"}
    dlt_entity_id: "{{data.dlt_entity_id}}"
    dlt_template_id: "{{data.dlt_template_id}}"
    dlt_template_category: "{{data.dlt_template_category}}"
# A refusal has a sentence and no code, so its HTTP status decides.
reply:
  message_id: /message_uuid/0
receipts:
  token: {secret: "${PLIVO_WEBHOOK_TOKEN}"}
  format: form
  message_id: /MessageUUID
  status: /Status
  statuses: {queued: accepted, sent: accepted, delivered: delivered, undelivered: failed, failed: failed, rejected: failed}
  code: /ErrorCode
  codes:
    20: {means: unreachable, text: "says that the carrier's network failed"}
    30: {means: rejected, text: "says that the carrier filtered the message as spam"}
    40:
      means: sender_incident
      text: "says that the sender is not valid, or is not the account's"
      next_step: "Check from in {file}, and reload."
    50: {means: suspect_address, text: "says that the number is not valid, or takes no SMS"}
    70: {means: suspect_address, text: "says that the number is unavailable for good"}
    80: {means: unreachable, text: "says that the phone is unavailable for now"}
    90: {means: no_route, text: "has no route to that number"}
    200: {means: opted_out, text: "says that the recipient has replied STOP"}
    420: expired_at_provider
    450:
      means: no_route
      text: "does not let the account send to that country"
      next_step: "Enable the country in the geo permissions of Plivo's console."
    900:
      means: account_incident
      text: "says that the account has no credit left"
      next_step: "Top up the balance at Plivo."
    910:
      means: account_incident
      text: "has disabled the account"
      next_step: "Ask Plivo's support why."
  inbound: {id: /MessageUUID, from: /From, to: /To, text: /Text}
  acknowledge: {content_type: text/xml, body: <Response/>}
look_up:
  request: {path: "/v1/Account/${PLIVO_AUTH_ID}/Message/{{message_id}}/", basic_auth: *login}
  format: json
  message_id: /message_uuid
  status: /message_state
  code: /error_code

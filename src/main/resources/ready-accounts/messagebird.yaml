# SMS through MessageBird's REST API.
# Set these environment variables:
#   MESSAGEBIRD_ACCESS_KEY - a live access key
#   MESSAGEBIRD_FROM - the sender
#   MESSAGEBIRD_WEBHOOK_TOKEN - a secret that you make up, as with: openssl rand -hex 24
# For STOP and replies, have each number's flow forward its texts, by GET or as a form, to:
#   <barid.public-url>/webhooks/<account>?token=<MESSAGEBIRD_WEBHOOK_TOKEN>
kind: http
provider_name: MessageBird
channel: sms
base_url: https://rest.messagebird.com
from: "${MESSAGEBIRD_FROM}"
longest_validity: 48h
request:
  path: /messages
  headers: &login {Authorization: "AccessKey ${MESSAGEBIRD_ACCESS_KEY}", Accept: application/json}
  json:
    originator: "{{from}}"
    recipients: ["{{to_digits}}"]
    body: "{{body}}"
    # The default is the GSM alphabet alone.
    datacoding: auto
    validity: {$number: "{{seconds_left}}"}
    # Only a message with a reference gets receipts.
    reference: "{{attempt_id}}"
    reportUrl: "{{receipt_url}}"
reply:
  message_id: /id
  code: /errors/0/code
  codes:
    2:
      means: account_incident
      text: "rejected the access key"
      next_step: "Check the key in {file}, and reload."
    25:
      means: account_incident
      text: "says that the account has no credit left"
      next_step: "Top up the balance at MessageBird."
receipts:
  token: {secret: "${MESSAGEBIRD_WEBHOOK_TOKEN}"}
  by_get: true
  format: form
  message_id: /id
  status: /status
  statuses: {scheduled: accepted, sent: accepted, buffered: accepted, delivered: delivered, delivery_failed: failed, expired: failed}
  code: [/statusErrorCode, /statusReason, /status]
  codes:
    unknown subscriber: {means: suspect_address, text: "says that the number is not in use"}
    unavailable subscriber: {means: unreachable, text: "says that the phone is switched off or has no signal"}
    opted out: opted_out
    insufficient balance:
      means: account_incident
      text: "says that the account has no credit left"
      next_step: "Top up the balance at MessageBird."
    expired: expired_at_provider
  inbound: {id: /id, from: /originator, to: /recipient, text: [/body, /payload]}
look_up:
  request: {path: "/messages/{{message_id}}", headers: *login}
  format: json
  each: /recipients/items

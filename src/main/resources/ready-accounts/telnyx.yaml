# SMS through Telnyx.
# Set these environment variables:
#   TELNYX_API_KEY - an API key
#   TELNYX_FROM - a number of one of your messaging profiles, with its plus
#   TELNYX_WEBHOOK_TOKEN - a secret that you make up, as with: openssl rand -hex 24
# For STOP and replies, set the messaging profile's webhook, in API v2, to:
#   <barid.public-url>/webhooks/<account>?token=<TELNYX_WEBHOOK_TOKEN>
kind: http
provider_name: Telnyx
channel: sms
base_url: https://api.telnyx.com
from: "${TELNYX_FROM}"
request:
  path: /v2/messages
  headers: &login {Authorization: "Bearer ${TELNYX_API_KEY}", Accept: application/json}
  # A sender that is a name also needs messaging_profile_id here.
  json: {from: "{{from}}", to: "{{to}}", text: "{{body}}", webhook_url: "{{receipt_url}}"}
reply:
  message_id: /data/id
  code: /errors/0/code
  codes: &codes
    10009:
      means: account_incident
      text: "rejected the API key"
      next_step: "Check the key in {file}, and reload."
    20100:
      means: account_incident
      text: "says that the account has no funds left"
      next_step: "Top up the balance at Telnyx."
    40001: {means: suspect_address, text: "says that the number is a landline, or cannot be routed"}
    40002: {means: rejected, text: "says that the message was filtered as spam, for now"}
    40003: {means: rejected, text: "says that the sender is blocked as spam, for good"}
    40005: expired_at_provider
    40006: {means: unreachable, text: "says that the carrier is down"}
    40008: {means: unreachable, text: "says that the carrier did not take the message"}
    40010:
      means: sender_incident
      text: "says that the sender is not registered for 10DLC"
      next_step: "Add the number to a 10DLC campaign at Telnyx."
    40012: {means: suspect_address, text: "says that the carrier finds the number not valid"}
    40013:
      means: sender_incident
      text: "says that the carrier finds the sender not valid"
      next_step: "Check from in {file}, and reload."
    40014: expired_at_provider
    40300: {means: opted_out, text: "says that the recipient has replied STOP"}
    40305:
      means: sender_incident
      text: "says that the sender is not in a messaging profile"
      next_step: "Check from in {file}, and reload."
    40306: {means: sender_incident, text: "says that the messaging profile has no sender name"}
    40309:
      means: no_route
      text: "says that the messaging profile does not allow that country"
      next_step: "Allow the country in the profile at Telnyx."
    40310: {means: suspect_address, text: "says that the phone number is not valid"}
    40312:
      means: account_incident
      text: "says that the messaging profile is disabled"
      next_step: "Enable the profile at Telnyx."
    40318: {means: sender_throttled, text: "says that the sender's queue is full"}
receipts:
  token: {secret: "${TELNYX_WEBHOOK_TOKEN}"}
  # A receipt quotes its message, which may hold a login code.
  keep_raw: false
  each: /data/payload
  message_id: /id
  status: /to/0/status
  statuses:
    queued: accepted
    sending: accepted
    sent: accepted
    delivery_unconfirmed: accepted
    delivered: delivered
    sending_failed: failed
    delivery_failed: failed
    expired: failed
  code: /errors/0/code
  codes: *codes
  # An inbound text has a status too.
  inbound: {when: {/direction: inbound}, id: /id, from: /from/phone_number, to: /to/0/phone_number, text: /text}
look_up:
  request: {path: "/v2/messages/{{message_id}}", headers: *login}
  each: /data

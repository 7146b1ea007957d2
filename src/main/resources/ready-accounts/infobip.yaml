# SMS through Infobip.
# Set these environment variables:
#   INFOBIP_HOST - your own API host, such as xyz123.api.infobip.com
#   INFOBIP_API_KEY - a key that may send SMS and read their logs
#   INFOBIP_FROM - the sender
#   INFOBIP_WEBHOOK_TOKEN - a secret that you make up, as with: openssl rand -hex 24
# For STOP and replies, have Infobip forward each number's texts by POST, as JSON, to:
#   <barid.public-url>/webhooks/<account>?token=<INFOBIP_WEBHOOK_TOKEN>
kind: http
provider_name: Infobip
channel: sms
base_url: "https://${INFOBIP_HOST}"
from: "${INFOBIP_FROM}"
longest_validity: 48h
request:
  path: /sms/3/messages
  headers: &login {Authorization: "App ${INFOBIP_API_KEY}", Accept: application/json}
  json:
    messages:
      - sender: "{{from}}"
        # The attempt is the message's id, so a receipt is matched even if the reply was lost.
        destinations: [{to: "{{to_digits}}", messageId: "{{attempt_id}}"}]
        content: {text: "{{body}}"}
        options:
          validityPeriod: {amount: {$number: "{{seconds_left}}"}, timeUnit: SECONDS}
          regional:
            indiaDlt: {principalEntityId: "{{data.dlt_entity_id}}", contentTemplateId: "{{data.dlt_template_id}}"}
        webhooks: {delivery: {url: "{{receipt_url}}"}, contentType: application/json}
reply:
  message_id: /messages/0/messageId
  # A refusal also comes with 200 and an id. A status that is not listed is read by its group.
  code: [/messages/0/status/name, /messages/0/status/groupName, /errorCode]
  codes:
    ACCEPTED: accepted
    PENDING: accepted
    DELIVERED: accepted
    REJECTED: rejected
    UNDELIVERABLE: rejected
    REJECTED_DESTINATION: {means: suspect_address, text: "says that the number is blocklisted or not valid"}
    REJECTED_PREFIX_MISSING: {means: suspect_address, text: "does not know the number's prefix"}
    REJECTED_DND: {means: unreachable, text: "says that the recipient is on a do-not-disturb list"}
    REJECTED_NETWORK: {means: no_route, text: "has not set up that network for the account"}
    REJECTED_ROUTE_NOT_AVAILABLE: {means: no_route, text: "has no route to that number for the account"}
    REJECTED_SOURCE: {means: sender_incident, text: "says that the sender is not registered for the account"}
    REJECTED_SENDER: {means: sender_incident, text: "says that the sender is blocklisted"}
    REJECTED_NOT_ENOUGH_CREDITS:
      means: account_incident
      text: "says that the account has no credit left"
      next_step: "Top up the balance at Infobip."
    REJECTED_PREPAID_PACKAGE_EXPIRED:
      means: account_incident
      text: "says that the prepaid credit has expired"
      next_step: "Top up the balance at Infobip."
receipts:
  token: {secret: "${INFOBIP_WEBHOOK_TOKEN}"}
  each: /results
  message_id: /messageId
  attempt_id: /messageId
  status: [/status/name, /status/groupName]
  statuses:
    ACCEPTED: accepted
    PENDING: accepted
    # These two do not say whether the phone got the message.
    DELIVERED_TO_OPERATOR: accepted
    EXPIRED_DLR_UNKNOWN: accepted
    DELIVERED: delivered
    UNDELIVERABLE: failed
    EXPIRED: failed
    REJECTED: failed
  code: [/error/name, /status/name, /status/groupName]
  codes:
    EC_UNKNOWN_SUBSCRIBER: {means: suspect_address, text: "says that the number is not in use"}
    UNDELIVERABLE_NOT_DELIVERED: unreachable
    EXPIRED: expired_at_provider
    REJECTED_DESTINATION: {means: suspect_address, text: "says that the number is blocklisted or not valid"}
    REJECTED_PREFIX_MISSING: {means: suspect_address, text: "does not know the number's prefix"}
    REJECTED_DND: {means: unreachable, text: "says that the recipient is on a do-not-disturb list"}
    REJECTED_NETWORK: {means: no_route, text: "has not set up that network for the account"}
    REJECTED_ROUTE_NOT_AVAILABLE: {means: no_route, text: "has no route to that number for the account"}
    REJECTED_SOURCE: {means: sender_incident, text: "says that the sender is not registered for the account"}
    REJECTED_SENDER: {means: sender_incident, text: "says that the sender is blocklisted"}
    REJECTED_NOT_ENOUGH_CREDITS:
      means: account_incident
      text: "says that the account has no credit left"
      next_step: "Top up the balance at Infobip."
    REJECTED_PREPAID_PACKAGE_EXPIRED:
      means: account_incident
      text: "says that the prepaid credit has expired"
      next_step: "Top up the balance at Infobip."
  inbound: {id: /messageId, from: /from, to: /to, text: /text}
look_up:
  request: {path: /sms/3/logs, query: {messageId: "{{message_id}}"}, headers: *login}

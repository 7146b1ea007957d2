# Chat messages through Discord's webhooks.
# A channel's webhook has the URL https://discord.com/api/webhooks/ID/TOKEN. Set these environment variables:
#   DISCORD_OPS_WEBHOOK_ID - its ID
#   DISCORD_OPS_WEBHOOK_TOKEN - its TOKEN
# That channel is the destination "ops". Rename it, or add others, under destinations in the file.
kind: http
provider_name: Discord
channel: chat
base_url: https://discord.com
destinations:
  ops: {id: "${DISCORD_OPS_WEBHOOK_ID}", token: "${DISCORD_OPS_WEBHOOK_TOKEN}"}
limits: {rate: 50/s, sender_rate: 30/m}
escape: [markdown]
request:
  path: "/api/v10/webhooks/{{destination.id}}/{{destination.token}}"
  # Without wait, Discord reports no error for a message that it did not save.
  query: {wait: "true"}
  json:
    content: "{{text}}"
    allowed_mentions: {parse: []}
    # This flag turns off the previews of links.
    flags: {$number: 4}
reply:
  message_id: /id
  code: /code
  # One webhook that is gone or busy must not hold up the others.
  codes:
    10003: {means: unreachable, text: "does not know the channel"}
    10015:
      means: unreachable
      text: "does not know the webhook"
      next_step: "Check its id under destinations in {file}, and reload."
    50027:
      means: unreachable
      text: "rejected the webhook's token"
      next_step: "Check the token under destinations in {file}, and reload."
  statuses: {429: sender_throttled}

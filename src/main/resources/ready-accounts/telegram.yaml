# Chat messages from a Telegram bot.
# Set these environment variables:
#   TELEGRAM_BOT_TOKEN - the token that BotFather gave you
#   TELEGRAM_OPS_CHAT_ID - the id of a chat that the bot is in, such as -1001234567890
# That chat is the destination "ops". Rename it, or add others, under destinations in the file.
kind: http
provider_name: Telegram
channel: chat
base_url: https://api.telegram.org
destinations:
  ops: "${TELEGRAM_OPS_CHAT_ID}"
# Telegram's limits for a bot, and for one group.
limits: {rate: 30/s, sender_rate: 20/m}
# With no parse_mode there is no markup, but Telegram still finds @names in the text.
escape: [mentions]
request:
  path: "/bot${TELEGRAM_BOT_TOKEN}/sendMessage"
  json:
    chat_id: "{{destination}}"
    text: "{{text}}"
    link_preview_options: {is_disabled: true}
reply:
  message_id: /result/message_id
  code: /error_code
  # One chat that is closed or busy must not hold up the others.
  codes:
    400:
      means: rejected
      text: "does not know the chat, or refused the text"
      next_step: "Check the chat's id under destinations in {file}."
    401:
      means: account_incident
      text: "rejected the bot's token"
      next_step: "Check the token in {file}, and reload."
    403:
      means: unreachable
      text: "says that the bot is blocked, or is not in that chat"
      next_step: "Add the bot to the chat again."
    429: {means: sender_throttled, text: "got too many messages for one chat"}

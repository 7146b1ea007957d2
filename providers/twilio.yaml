# As it stands, this account talks to `barid simulate`. For Twilio itself, remove base_url and give your own values.
kind: twilio
base_url: "${TWILIO_BASE_URL:http://127.0.0.1:8090}"
account_sid: "${TWILIO_ACCOUNT_SID:AC00000000000000000000000000000000}"
auth_token: "${TWILIO_AUTH_TOKEN:simulator-token}"
from: "+15005550006"
# Marketing has a number of its own, so that a STOP to it leaves login codes alone.
senders:
  - {classes: [bulk], from: "+15005550007"}
timeout: 5s
# A real number is also held to the rate at which Twilio drains its queue: 1 segment a second, unless you set sender_rate.
limits:
  rate: 100/s
  in_flight: 256
  shares:
    transactional: {reserved: 30%, ceiling: 80%}
    normal: {reserved: 10%}
    bulk: {reserved: 5%}

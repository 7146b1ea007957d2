kind: twilio
base_url: "${SIMULATOR_URL}"
account_sid: AC00000000000000000000000000000000
auth_token: simulator-token
from: "+15005550006"
timeout: 2s
look_up_after: 1d
serves: {tenants: [shop]}
limits: {rate: 40/s, in_flight: 24}

kind: twilio
base_url: "${SIMULATOR_URL}"
account_sid: AC00000000000000000000000000000000
auth_token: simulator-token
from: "+15005550006"
serves: {tenants: [shop, told]}
look_up_after: 20h

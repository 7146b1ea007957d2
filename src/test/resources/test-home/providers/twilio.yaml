kind: twilio
base_url: "${SIMULATOR_URL}"
account_sid: AC00000000000000000000000000000000
auth_token: simulator-token
from: "+15005550006"
senders:
  - {countries: [NZ], from: "+14155550100"}
  - {tenants: [other], from: Other, sender_rate: 10000/s}
  - {tenants: [heavy], from: Heavy, sender_rate: 10000/s}
  - {classes: [bulk], from: "+15005550007"}
  - {countries: [IE], from: AcmeIE, sender_rate: 10000/s}
serves: {tenants: [shop, other, heavy, limited, duo, night, told, trying]}
timeout: 4s
limits: {rate: 600/s, in_flight: 32}

kind: vonage
base_url: "${SIMULATOR_URL}"
api_key: "00000000"
api_secret: simulator-secret
signature_secret: simulator-signature-secret-0123456789
from: "+15005550008"
serves: {tenants: [slow]}
timeout: 1m
limits: {rate: 100/s, in_flight: 4}

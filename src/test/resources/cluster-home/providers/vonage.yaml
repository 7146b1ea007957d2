kind: vonage
base_url: "${MOCK_URL}"
api_key: "00000000"
api_secret: simulator-secret
signature_secret: simulator-signature-secret-0123456789
from: "+15005550006"
timeout: 2s
serves: {tenants: [large]}
limits: {rate: 3000/s, in_flight: 600}

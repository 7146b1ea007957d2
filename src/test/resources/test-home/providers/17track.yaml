kind: 17track
base_url: "${SIMULATOR_URL}/track/v2.4"
api_key: simulator-17track-key
serves: {tenants: [shop, other, heavy, told]}
timeout: 2s
# No wait worth the name, as the tests' clock stands still.
batch: {wait: 1ms}
retry: {max_attempts: 8}
limits: {rate: 100/s, in_flight: 16}

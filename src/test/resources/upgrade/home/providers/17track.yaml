kind: 17track
base_url: "${SIMULATOR_URL}/track/v2.4"
api_key: simulator-17track-key
serves: {tenants: [shop, told]}
batch: {wait: 1ms}
look_up_after: 20d
limits: {rate: 100/s, in_flight: 16}

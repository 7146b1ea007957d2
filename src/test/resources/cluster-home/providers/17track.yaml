kind: 17track
base_url: "${SIMULATOR_URL}/track/v2.4"
api_key: simulator-17track-key
timeout: 2s

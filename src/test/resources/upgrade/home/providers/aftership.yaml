kind: aftership
base_url: "${SIMULATOR_URL}/tracking/2025-01"
api_key: simulator-aftership-key
webhook_secret: simulator-aftership-secret
serves: {tenants: [slow]}
timeout: 1m
look_up_after: 20d
retry: {max_attempts: 2}

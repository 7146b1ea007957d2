shop:
  api_keys: [shop-key]
  time_zone: UTC
  callback: {url: "${RECEIVER_URL}/shop", secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=, timeout: 2s}
large: {api_keys: [large-key], time_zone: UTC}

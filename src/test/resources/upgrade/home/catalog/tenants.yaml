shop:
  api_keys: [shop-key]
  time_zone: UTC
  region: GB
  vars: {brand: Acme}
  shipment_notifications: {DELIVERED: parcel}
told:
  api_keys: [told-key]
  time_zone: UTC
  callback: {url: "${RECEIVER_URL}/told", secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=}
# Its providers hang or fail.
slow: {api_keys: [slow-key], time_zone: UTC}

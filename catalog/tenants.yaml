shop:
  api_keys:
    - "${SHOP_API_KEY}"
  time_zone: Europe/London
  # For phone numbers written without a country code.
  region: GB
  # SMS to anywhere else is suppressed, which guards against SMS pumping.
  sms_countries: [GB]
  vars:
    brand: Acme
    support_url: https://shop.example/help
  # Nothing but exempt types is sent in these hours of the recipient's day. Users can have their own.
  # quiet_hours: {start: "21:00", end: "08:00"}
  # The type that a shipment's recipient is sent when the parcel reaches a status, misses its promised_by, or gets no more scans.
  shipment_notifications:
    DELIVERED: shipment.delivered
    LATE: shipment.delayed
    # OUT_FOR_DELIVERY: shipment.on_its_way
    # STUCK: shipment.delayed

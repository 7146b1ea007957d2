# As it stands, this account talks to `barid simulate`. For 17TRACK itself, remove base_url and give your own key.
kind: 17track
base_url: "${TRACK17_BASE_URL:http://127.0.0.1:8090/track/v2.4}"
api_key: "${TRACK17_API_KEY:simulator-17track-key}"
batch: {records: 40, wait: 1s}
limits:
  rate: 3/s
  shares:
    live: {reserved: 60%}
    backfill: {reserved: 10%}
    reconcile: {reserved: 10%}

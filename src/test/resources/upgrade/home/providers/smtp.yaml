kind: smtp
host: 127.0.0.1
port: "${SIMULATOR_SMTP_PORT}"
security: none
from: hello@shop.example
bounces:
  address: bounces@shop.example
  host: 127.0.0.1
  port: "${IMAP_PORT}"
  security: none
  password: bounces-password
  poll_every: 500ms

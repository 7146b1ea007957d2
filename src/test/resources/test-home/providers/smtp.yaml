kind: smtp
host: 127.0.0.1
port: "${SIMULATOR_SMTP_PORT}"
security: none
from: hello@shop.example

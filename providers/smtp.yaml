# As it stands, this account talks to `barid simulate`. For your own relay, change host, port and the login, and
# remove `security`: its default, starttls, refuses to send in the clear.
kind: smtp
host: 127.0.0.1
port: "${SMTP_PORT:2525}"
security: none
username: barid
password: "${SMTP_PASSWORD:simulator-password}"
from: "Acme <hello@shop.example>"
limits:
  rate: 50/s

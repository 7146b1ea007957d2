# Ordinary Spring Boot configuration. `barid check` refuses a key that nothing reads.

# Callers and providers.
server:
  port: 8080
  address: 127.0.0.1

# Operators.
management:
  server:
    port: 8081
    address: 127.0.0.1

# barid:
#   # As providers reach the hub. Receipts are sent there, and their signatures are checked against it.
#   public-url: https://barid.example.com
#   # Unset: one operator, admin, whose password is in secrets/admin-password.
#   operators:
#     - {user: ana, password: "${ANA_PASSWORD}", role: admin}
#   # Unset: secrets/encryption-key. Required with an outside database.
#   encryption-key: "${BARID_KEY}"
#   # For how many days history is kept, and where it is written before it goes. Unset: 30d, and no archive.
#   retention: {keep: 30d, archive: archive}

# Unset: PostgreSQL and Artemis run inside the hub, and keep their files in data/.
# spring:
#   datasource: {url: "jdbc:postgresql://db.internal/barid", username: barid, password: "${DATABASE_PASSWORD}"}
#   artemis: {broker-url: "tcp://broker.internal:61616", user: barid, password: "${BROKER_PASSWORD}"}

# Two hubs, PostgreSQL and a pair of brokers, on the home in ./home and the secrets in .env. See docs/cluster.md.
x-hub: &hub
  build: .
  restart: unless-stopped
  # Calls in flight get 45 seconds to finish.
  stop_grace_period: 1m
  depends_on:
    postgres: {condition: service_healthy}
    primary: {condition: service_started}
  env_file: .env
  environment:
    SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/barid
    SPRING_DATASOURCE_USERNAME: barid
    SPRING_DATASOURCE_PASSWORD: ${DATABASE_PASSWORD:?}
    SPRING_ARTEMIS_BROKER_URL: (tcp://primary:61616,tcp://backup:61616)
    SPRING_ARTEMIS_USER: barid
    SPRING_ARTEMIS_PASSWORD: ${BROKER_PASSWORD:?}
    BARID_ENCRYPTION_KEY: ${BARID_KEY:?}
    BARID_OPERATORS_0_USER: admin
    BARID_OPERATORS_0_PASSWORD: ${ADMIN_PASSWORD:?}
    BARID_OPERATORS_0_ROLE: admin
  volumes:
    - ./home/application.yaml:/barid/application.yaml:ro
    - ./home/catalog:/barid/catalog:ro
    - ./home/providers:/barid/providers:ro
    - ./home/plugins:/barid/plugins:ro
    - drop:/barid/drop

x-broker: &broker
  image: apache/activemq-artemis:2.40.0
  restart: unless-stopped
  depends_on:
    journal: {condition: service_completed_successfully}
  environment:
    ARTEMIS_SHARED: /shared
    ARTEMIS_HOST: 0.0.0.0
    BROKER_PASSWORD: ${BROKER_PASSWORD:?}
  volumes:
    - ./artemis-config:/config:ro
    - journal:/shared
  entrypoint:
    - sh
    - -ec
    - |
      [ -d etc ] || /opt/activemq-artemis/bin/artemis create . --silent --no-web --require-login \
        --user barid --password "$$BROKER_PASSWORD" --role hub
      cp /config/outside-broker.xml etc/broker.xml
      cp "/config/$$0.properties" etc/broker.properties
      exec bin/artemis run

services:
  hub-1:
    <<: *hub
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8081:8081"]
  hub-2:
    <<: *hub
    ports: ["127.0.0.1:8090:8080", "127.0.0.1:8091:8081"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [-c, max_connections=200, -c, max_locks_per_transaction=2048]
    environment:
      POSTGRES_USER: barid
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

  primary:
    <<: *broker
    command: [primary]
  backup:
    <<: *broker
    command: [backup]
  # A new volume belongs to root, and the brokers do not run as root.
  journal:
    image: apache/activemq-artemis:2.40.0
    user: root
    entrypoint: [chown, artemis, /shared]
    volumes: ["journal:/shared"]

volumes:
  database:
  journal:
  drop:

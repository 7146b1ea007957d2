# Puts a Citus coordinator and two workers in place of compose.yaml's PostgreSQL. See docs/citus.md.
#   docker compose -f compose.yaml -f compose.citus.yaml up --build
x-server: &server
  image: citusdata/citus:13.2
  restart: unless-stopped
  command:
    - -cmax_connections=300
    - -cmax_locks_per_transaction=2048
    # Shards move by logical replication, so that they can be written meanwhile.
    - -cwal_level=logical
    - -ccitus.shard_count=8
    # The coordinator gives a worker up after three seconds of silence on the network.
    - -ccitus.node_conninfo=sslmode=prefer tcp_user_timeout=3000
  environment:
    POSTGRES_USER: barid
    POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    # With these the servers log in to each other.
    PGUSER: barid
    PGPASSWORD: ${DATABASE_PASSWORD:?}
  healthcheck:
    test: [CMD, pg_isready, --host, 127.0.0.1]
    interval: 2s
    retries: 30

x-after-workers: &after-workers
  depends_on:
    add-workers: {condition: service_completed_successfully}

services:
  hub-1: *after-workers
  hub-2: *after-workers

  postgres: *server
  worker-1:
    <<: *server
    volumes: ["worker-1:/var/lib/postgresql/data"]
  worker-2:
    <<: *server
    volumes: ["worker-2:/var/lib/postgresql/data"]

  # Adding a worker that is there already changes nothing.
  add-workers:
    image: citusdata/citus:13.2
    depends_on:
      postgres: {condition: service_healthy}
      worker-1: {condition: service_healthy}
      worker-2: {condition: service_healthy}
    environment: {PGHOST: postgres, PGUSER: barid, PGPASSWORD: "${DATABASE_PASSWORD:?}"}
    entrypoint:
      - psql
      - --command=SELECT citus_set_coordinator_host('postgres', 5432)
      - --command=SELECT citus_add_node('worker-1', 5432), citus_add_node('worker-2', 5432)

volumes:
  worker-1:
  worker-2:

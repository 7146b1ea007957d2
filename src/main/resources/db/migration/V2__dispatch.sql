CREATE TABLE outbox (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue         text NOT NULL,
    traffic_class text NOT NULL,
    tenant        text NOT NULL,
    subject       uuid NOT NULL,
    weight        integer NOT NULL,
    turn          timestamptz NOT NULL,
    leased_until  timestamptz
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

CREATE INDEX outbox_in_turn ON outbox (queue, turn);
CREATE INDEX outbox_heavy ON outbox (queue, tenant) WHERE weight > 1;
CREATE INDEX outbox_leased ON outbox (queue, leased_until) WHERE leased_until IS NOT NULL;

CREATE SEQUENCE release_number;

CREATE TABLE node (
    id      uuid PRIMARY KEY,
    seen_at timestamptz NOT NULL,
    roles   text[] NOT NULL
) WITH (fillfactor = 20);

CREATE TABLE budget (
    name    text PRIMARY KEY,
    version bigint NOT NULL,
    state   json NOT NULL
) WITH (fillfactor = 20);

-- A null account, tenant or class stands for all. An incident has a probe_at; an operator's pause has none.
CREATE TABLE hold (
    account         text,
    tenant          text,
    traffic_class   text,
    reason          text NOT NULL,
    since           timestamptz NOT NULL,
    probe_at        timestamptz,
    ends_by_receipt boolean NOT NULL
);

CREATE UNIQUE INDEX hold_once ON hold (
    coalesce(account, ''), coalesce(tenant, ''), coalesce(traffic_class, ''), (probe_at IS NULL));

-- How far retention has come through a table's ids. The position is null once it has reached the horizon.
CREATE TABLE sweep (
    name     text PRIMARY KEY,
    horizon  timestamptz,
    position uuid
) WITH (fillfactor = 20);

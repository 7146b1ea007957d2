CREATE TABLE opt_out (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    address_hash text NOT NULL,
    tenant       text NOT NULL,
    sender       text NOT NULL,
    opted_out    boolean NOT NULL,
    cause        text NOT NULL,
    recorded_at  timestamptz NOT NULL,
    UNIQUE (address_hash, tenant, sender, cause)
);

CREATE TABLE unmatched_event (
    id          uuid PRIMARY KEY,
    account     text NOT NULL,
    key         text NOT NULL,
    event       bytea NOT NULL,
    received_at timestamptz NOT NULL,
    retry_at    timestamptz,
    UNIQUE (account, key)
);

CREATE INDEX unmatched_event_due ON unmatched_event (retry_at) WHERE retry_at IS NOT NULL;

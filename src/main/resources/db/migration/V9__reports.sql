-- How a transaction changed the counts. Writers only append, so none waits for another, or for the fold that empties it.
CREATE TABLE report_change (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hour     timestamptz NOT NULL,
    tenant   text NOT NULL,
    type     text NOT NULL,
    channel  text NOT NULL,
    provider text NOT NULL,
    state    text NOT NULL,
    reach    text NOT NULL,
    count    bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

-- The deliveries that were made in an hour or a day, by where they stand now. The provider is empty where there is none.
CREATE TABLE report (
    step     text,
    start    timestamptz,
    tenant   text,
    type     text,
    channel  text,
    provider text,
    state    text,
    reach    text,
    count    bigint NOT NULL,
    PRIMARY KEY (step, start, tenant, type, channel, provider, state, reach)
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);

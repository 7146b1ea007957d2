-- A row goes when its receiver has taken it. The payload holds ids and states only, the tenant's own among them.
CREATE TABLE callback (
    id            uuid PRIMARY KEY,
    tenant        text NOT NULL,
    traffic_class text NOT NULL,
    payload       text NOT NULL,
    expires_at    timestamptz NOT NULL,
    due_at        timestamptz,
    release       bigint NOT NULL DEFAULT 0,
    lease_until   timestamptz,
    sending       boolean NOT NULL DEFAULT false,
    calls         integer NOT NULL DEFAULT 0,
    -- How its last call failed. It has none if its receiver was paused or failing all along.
    reason        text NOT NULL DEFAULT 'not_tried',
    CONSTRAINT waits_or_is_leased CHECK (due_at IS NULL OR lease_until IS NULL),
    CONSTRAINT sent_under_a_lease CHECK (lease_until IS NOT NULL OR NOT sending)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000);

CREATE INDEX callback_due ON callback (traffic_class, tenant, due_at, id) WHERE due_at IS NOT NULL;
CREATE INDEX callback_expiring ON callback (traffic_class, expires_at) WHERE due_at IS NOT NULL;
CREATE INDEX callback_leased ON callback (traffic_class, lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX callback_dead ON callback (id) WHERE due_at IS NULL AND lease_until IS NULL;

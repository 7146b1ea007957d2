-- One registration with a provider. Every change to a parcel, or to a shipment that follows it, holds this row's lock.
CREATE TABLE parcel (
    id               uuid PRIMARY KEY,
    number           text COLLATE "C" NOT NULL,
    account          text COLLATE "C" NOT NULL,
    -- Counts the parcels that share a number under different carriers. Of two racing inserts it lets one win.
    variant          integer NOT NULL,
    tenant           text NOT NULL,
    traffic_class    text NOT NULL,
    asked_carrier    text,
    -- One that was named too late, or by a second tenant. It is tried if detection fails.
    spare_carrier    text,
    destination      bytea,
    bytes            integer NOT NULL,

    presence         text NOT NULL,
    parked           text,
    reason           text,
    code             text,
    provider_carrier text,
    provider_id      text,
    calls_made       integer NOT NULL,
    registered_at    timestamptz,
    restart_wanted   boolean NOT NULL,
    restarted_at     timestamptz,
    lost_before      boolean NOT NULL,

    whereabouts      json,
    heard_at         timestamptz,
    synced_at        timestamptz,
    refresh_at       timestamptz,
    changed_at       timestamptz NOT NULL,

    -- The call that it needs next, the lane that makes it, and the tenant whose turn that takes.
    errand           text,
    lane             text,
    turn_of          text,
    waiting_since    timestamptz,
    due_at           timestamptz,
    expires_at       timestamptz,
    tries            json,
    cohort           uuid,
    batch            uuid,

    UNIQUE (number, account, variant),
    CONSTRAINT an_errand_has_a_lane_and_a_time CHECK (num_nonnulls(errand, lane, turn_of, waiting_since, due_at, tries) IN (0, 6)),
    CONSTRAINT batched_only_for_an_errand CHECK (batch IS NULL OR errand IS NOT NULL),
    CONSTRAINT parked_says_why CHECK (parked IS NULL OR reason IS NOT NULL)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);

CREATE INDEX parcel_due ON parcel (lane, account, turn_of, errand, due_at) INCLUDE (bytes) WHERE errand IS NOT NULL AND batch IS NULL;
CREATE INDEX parcel_registering ON parcel (account, traffic_class, waiting_since) WHERE expires_at IS NOT NULL;
CREATE INDEX parcel_expiring ON parcel (lane, expires_at) WHERE expires_at IS NOT NULL AND batch IS NULL;
CREATE INDEX parcel_in_cohort ON parcel (cohort) WHERE cohort IS NOT NULL;
CREATE INDEX parcel_parked ON parcel (account, parked) WHERE parked IS NOT NULL;

CREATE TABLE shipment (
    id               uuid PRIMARY KEY,
    tenant           text NOT NULL,
    parcel_id        uuid NOT NULL,
    traffic_class    text NOT NULL,
    order_id         text,
    user_id          text,
    address_hashes   text[] NOT NULL,
    recipient        bytea,
    stopped          boolean NOT NULL,
    resumed_at       timestamptz,
    registration     text NOT NULL,
    -- The status that its tenant last heard of.
    told             text,
    version          integer NOT NULL,
    notification_ids uuid[] NOT NULL,
    UNIQUE (parcel_id, tenant)
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);

CREATE INDEX shipment_by_registration ON shipment (tenant, registration, id);
CREATE INDEX shipment_of_order ON shipment (tenant, order_id, id) WHERE order_id IS NOT NULL;
CREATE INDEX shipment_to_user ON shipment (user_id, id) WHERE user_id IS NOT NULL;
CREATE INDEX shipment_to_first_address ON shipment ((address_hashes[1]), id) WHERE address_hashes[1] IS NOT NULL;
CREATE INDEX shipment_to_second_address ON shipment ((address_hashes[2]), id) WHERE address_hashes[2] IS NOT NULL;
CREATE INDEX shipment_dead ON shipment (id) WHERE registration = 'DEAD_LETTER';

CREATE TABLE timeline (
    parcel_id uuid PRIMARY KEY,
    scans     bytea NOT NULL
);

-- A call that is wanted. It gets its manifest once it has a permit, and goes when its results are recorded.
CREATE TABLE batch (
    id          uuid PRIMARY KEY,
    account     text NOT NULL,
    lane        text NOT NULL,
    tenant      text NOT NULL,
    release     bigint NOT NULL,
    lease_until timestamptz NOT NULL,
    manifest    uuid[]
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE INDEX batch_in_lane ON batch (lane, lease_until);

-- A verified push that has yet to be folded.
CREATE TABLE parcel_update (
    id          bigint GENERATED ALWAYS AS IDENTITY,
    parcel_id   uuid,
    key         text,
    event       bytea NOT NULL,
    received_at timestamptz NOT NULL,
    PRIMARY KEY (parcel_id, key)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

-- What a provider says of an account: its allowance, and a page at a time the pushes that it gave up on.
CREATE TABLE tracking_account (
    account            text PRIMARY KEY,
    allowance_total    bigint,
    allowance_left     bigint,
    allowance_at       timestamptz,
    allowance_asked_at timestamptz NOT NULL,
    page               integer NOT NULL,
    page_due_at        timestamptz NOT NULL,
    listing_began_at   timestamptz NOT NULL,
    listed_until       timestamptz NOT NULL,
    version            bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 20);

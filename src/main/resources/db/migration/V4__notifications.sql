-- Every bytea here is sealed, and every hash is keyed.

CREATE TABLE edition (
    digest  text PRIMARY KEY,
    content json NOT NULL
);

-- Not partitioned: a partitioned table's unique key would have to hold the time, and request_id would break at midnight.
CREATE TABLE notification (
    id               uuid PRIMARY KEY,
    tenant           text NOT NULL,
    type             text NOT NULL,
    template_version integer NOT NULL,
    traffic_class    text NOT NULL,
    edition          text NOT NULL,
    campaign         boolean NOT NULL,
    control          text NOT NULL,
    request_id       text,
    request_hash     text NOT NULL,
    accepted_at      timestamptz NOT NULL,
    expires_at       timestamptz NOT NULL,
    params           bytea NOT NULL,
    -- With the secret parameters. Null once its last delivery is made.
    addressees       bytea,
    UNIQUE (tenant, request_id)
);

CREATE TABLE attachment (
    notification_id uuid PRIMARY KEY,
    files           bytea NOT NULL
);

ALTER TABLE attachment ALTER files SET STORAGE EXTERNAL;

CREATE TABLE delivery (
    id                  uuid PRIMARY KEY,
    notification_id     uuid NOT NULL,
    tenant              text NOT NULL,
    traffic_class       text NOT NULL,
    channel             text NOT NULL,
    edition             text NOT NULL,
    campaign            boolean NOT NULL,
    expires_at          timestamptz NOT NULL,
    source_row          integer NOT NULL,
    user_id             text,
    address_hash        text,
    -- Of the other addresses that the addressee holds, by which an erasure must find it too. At most two.
    other_hashes        text[],
    country             text,
    platform            text,
    app                 text,
    siblings            uuid[],
    time_zone           text,
    addressee           bytea NOT NULL,
    secrets             bytea,
    -- For an ordered type: only the unsent delivery with a line's lowest place is released.
    line                uuid,
    place               bigint,

    state               text NOT NULL,
    status_reason       text,
    version             integer NOT NULL,
    -- The accounts that it may use, best first; after a bar, those that have just failed it.
    accounts            text NOT NULL,
    -- Its place in its tenant's line. Each notification counts on from the turn that was current when it came.
    turn                bigint,

    release             bigint NOT NULL DEFAULT 0,
    released_to         text,
    lease_until         timestamptz,

    account             text,
    sender              text,
    content_hash        text,
    claimed_at          timestamptz,
    provider_message_id text,

    calls               integer NOT NULL DEFAULT 0,
    faults              integer NOT NULL DEFAULT 0,
    incidents           integer NOT NULL DEFAULT 0,
    maybe_sent          boolean NOT NULL DEFAULT false,
    not_before          timestamptz,

    next_attempt_at     timestamptz,
    watch_until         timestamptz,
    look_up_at          timestamptz,
    fallback_at         timestamptz,
    fallback_of         uuid,
    fallback_id         uuid,
    -- The earliest time at which the sweeper has something to do.
    review_at           timestamptz,

    CONSTRAINT ready_exactly_when_planned_and_due
        CHECK ((turn IS NOT NULL) = (state = 'PLANNED' AND next_attempt_at IS NULL)),
    CONSTRAINT leased_exactly_while_in_a_lane
        CHECK ((lease_until IS NOT NULL) = (state IN ('QUEUED', 'SENDING'))),
    CONSTRAINT planned_has_a_deadline
        CHECK (state <> 'PLANNED' OR review_at IS NOT NULL),
    CONSTRAINT unsent_says_why
        CHECK (state NOT IN ('SUPPRESSED', 'EXPIRED', 'FAILED_PERMANENT', 'DEAD_LETTER', 'UNKNOWN') OR status_reason IS NOT NULL),
    CONSTRAINT unsent_means_unsent
        CHECK (state NOT IN ('SUPPRESSED', 'EXPIRED') OR NOT maybe_sent),
    CONSTRAINT secrets_only_while_something_can_be_sent
        CHECK (secrets IS NULL OR state IN ('PLANNED', 'QUEUED', 'SENDING', 'DEAD_LETTER') OR fallback_at IS NOT NULL)
) PARTITION BY RANGE (id);

CREATE INDEX delivery_of_notification ON delivery (notification_id, id);
-- Entries at random places are the dearest, so a row has none of these four during its moments in a lane.
CREATE INDEX delivery_to_user ON delivery (user_id, id) WHERE user_id IS NOT NULL AND lease_until IS NULL;
CREATE INDEX delivery_to_address ON delivery (address_hash, id) WHERE address_hash IS NOT NULL AND lease_until IS NULL;
CREATE INDEX delivery_with_second_address ON delivery ((other_hashes[1])) WHERE other_hashes[1] IS NOT NULL AND lease_until IS NULL;
CREATE INDEX delivery_with_third_address ON delivery ((other_hashes[2])) WHERE other_hashes[2] IS NOT NULL AND lease_until IS NULL;
CREATE INDEX delivery_by_message_id ON delivery (provider_message_id) WHERE provider_message_id IS NOT NULL;
CREATE INDEX delivery_ready ON delivery (traffic_class, channel, accounts, tenant, turn, id) WHERE turn IS NOT NULL;
CREATE INDEX delivery_leased ON delivery (traffic_class, lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX delivery_to_review ON delivery (traffic_class, review_at) WHERE review_at IS NOT NULL;
CREATE INDEX delivery_to_look_up ON delivery (account, traffic_class, look_up_at) WHERE look_up_at IS NOT NULL;
CREATE INDEX delivery_dead ON delivery (id) WHERE state = 'DEAD_LETTER';
CREATE INDEX delivery_in_line ON delivery (line, place) WHERE line IS NOT NULL AND state IN ('PLANNED', 'QUEUED', 'SENDING');

CREATE SEQUENCE place_in_line;

CREATE TABLE quota_draw (
    key          text,
    delivery_id  uuid,
    counts_until timestamptz NOT NULL,
    PRIMARY KEY (key, delivery_id)
);

CREATE INDEX quota_draw_lapsing ON quota_draw (counts_until);

-- A count is the sum over its writers, and one writer's part may be below zero.
CREATE TABLE tally (
    notification_id uuid,
    channel         text,
    state           text,
    reach           text,
    writer          integer,
    count           bigint NOT NULL,
    PRIMARY KEY (notification_id, channel, state, reach, writer)
) WITH (fillfactor = 50);

-- A cancellation or a resumption that has yet to reach the deliveries before an id.
CREATE TABLE revisit (
    notification_id uuid PRIMARY KEY,
    control         text NOT NULL,
    before          uuid NOT NULL
);

CREATE TABLE attempt (
    delivery_id         uuid,
    number              integer,
    account             text NOT NULL,
    started_at          timestamptz NOT NULL,
    ended_at            timestamptz NOT NULL,
    outcome             text NOT NULL,
    code                text,
    provider_message_id text,
    possibly_sent       boolean NOT NULL,
    PRIMARY KEY (delivery_id, number)
) PARTITION BY RANGE (delivery_id);

CREATE TABLE delivery_event (
    delivery_id         uuid,
    key                 text,
    attempt             integer NOT NULL,
    source              text NOT NULL,
    provider_message_id text NOT NULL,
    status              text NOT NULL,
    report              text NOT NULL,
    refusal             text,
    code                text,
    -- Null once its recipient is erased.
    raw                 bytea,
    received_at         timestamptz NOT NULL,
    PRIMARY KEY (delivery_id, key)
) PARTITION BY RANGE (delivery_id);

-- A delivery that has to outlast its day.
CREATE TABLE straggler (
    delivery_id uuid PRIMARY KEY
);

-- These stand in for all the days that were dropped. They hold the stragglers, and give a late event somewhere to go.
CREATE TABLE delivery_old PARTITION OF delivery FOR VALUES FROM (MINVALUE) TO ('00000000-0000-0000-0000-000000000000');
CREATE TABLE attempt_old PARTITION OF attempt FOR VALUES FROM (MINVALUE) TO ('00000000-0000-0000-0000-000000000000');
CREATE TABLE delivery_event_old PARTITION OF delivery_event FOR VALUES FROM (MINVALUE) TO ('00000000-0000-0000-0000-000000000000');

-- Drops the oldest day, but for some deliveries. False, with nothing changed, if the tables are not free at once.
CREATE FUNCTION drop_partitions(suffix text, next_id uuid, carried uuid[]) RETURNS boolean
LANGUAGE plpgsql SET lock_timeout = '3s' AS $$
DECLARE
    parents constant text[] := ARRAY['delivery', 'attempt', 'delivery_event'];
    parent  text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('barid partitions'));
    -- This wait holds up no reader or writer, and is long enough for an autovacuum to give way.
    FOREACH parent IN ARRAY parents LOOP
        EXECUTE format('LOCK TABLE %I, %I IN SHARE UPDATE EXCLUSIVE MODE', parent || '_old', parent || '_' || suffix);
    END LOOP;
    -- Everyone queues behind this one.
    SET LOCAL lock_timeout = '200ms';
    LOCK TABLE ONLY delivery, ONLY attempt, ONLY delivery_event IN ACCESS EXCLUSIVE MODE;
    FOREACH parent IN ARRAY parents LOOP
        EXECUTE format('ALTER TABLE %I DETACH PARTITION %I', parent, parent || '_old');
        EXECUTE format('INSERT INTO %I SELECT * FROM %I WHERE %I = ANY($1)', parent || '_old', parent || '_' || suffix,
                       CASE parent WHEN 'delivery' THEN 'id' ELSE 'delivery_id' END) USING carried;
        EXECUTE format('DROP TABLE %I', parent || '_' || suffix);
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (MINVALUE) TO (%L)', parent, parent || '_old', next_id);
    END LOOP;
    RETURN true;
EXCEPTION WHEN lock_not_available THEN
    RETURN false;
END $$;

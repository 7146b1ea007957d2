-- A delivery is in work while anything is still to happen to it, and in delivery from its first outcome on.
-- The rows that schema version 10 wrote stay where they are, in delivery_v10, until retention drops their days.
-- No statement here reads more of them than an index of pending, dead or unknown deliveries finds.

ALTER TABLE delivery RENAME TO delivery_v10;
ALTER TABLE delivery_v10 RENAME CONSTRAINT delivery_pkey TO delivery_v10_pkey;
ALTER INDEX delivery_of_notification RENAME TO delivery_v10_of_notification;
ALTER INDEX delivery_to_user RENAME TO delivery_v10_to_user;
ALTER INDEX delivery_to_address RENAME TO delivery_v10_to_address;
ALTER INDEX delivery_with_second_address RENAME TO delivery_v10_with_second_address;
ALTER INDEX delivery_with_third_address RENAME TO delivery_v10_with_third_address;
ALTER INDEX delivery_by_message_id RENAME TO delivery_v10_by_message_id;

ALTER TABLE delivery_v10
    ADD erased_address_hash bytea,
    ADD accepted_at timestamptz,
    ADD drops integer,
    ADD soft_failed boolean,
    ADD waits text,
    DROP CONSTRAINT secrets_only_while_something_can_be_sent;

-- Only an erasure changes a row. A count of zero and a false flag are stored as null, which takes no room.
CREATE TABLE delivery (
    id                  uuid PRIMARY KEY,
    notification_id     uuid NOT NULL,
    expires_at          timestamptz NOT NULL,
    claimed_at          timestamptz,
    -- Set if a provider's acceptance was its first outcome. That attempt then has no row of its own.
    accepted_at         timestamptz,
    watch_until         timestamptz,
    place               bigint,
    source_row          integer NOT NULL,
    version             integer NOT NULL,
    calls               integer,
    faults              integer,
    incidents           integer,
    drops               integer,
    campaign            boolean NOT NULL,
    maybe_sent          boolean,
    soft_failed         boolean,
    line                uuid,
    fallback_of         uuid,
    fallback_id         uuid,
    tenant              text NOT NULL,
    traffic_class       text NOT NULL,
    channel             text NOT NULL,
    edition             text NOT NULL,
    user_id             text,
    address_hash        text,
    -- Of the recipient's other addresses, by which an erasure must find it too. At most two, with a space between.
    other_hashes        text,
    country             text,
    platform            text,
    app                 text,
    siblings            uuid[],
    time_zone           text,
    -- Null for PROVIDER_ACCEPTED, which nearly every row has.
    state               text,
    status_reason       text,
    -- Null if it is only the account that was called.
    accounts            text,
    account             text,
    sender              text,
    content_hash        text,
    provider_message_id text,
    -- For each account that asked for a wait or cannot carry it, when it may be called again, as JSON.
    waits               text,
    addressee           bytea NOT NULL,
    -- An erasure leaves the address's hash, encrypted, for an opt-out that a later receipt may bring.
    erased_address_hash bytea,
    CONSTRAINT unsent_says_why
        CHECK (status_reason IS NOT NULL OR state IN ('PLANNED', 'PROVIDER_ACCEPTED', 'DELIVERED', 'READ')),
    CONSTRAINT unsent_means_unsent CHECK (maybe_sent IS NOT TRUE OR state NOT IN ('SUPPRESSED', 'EXPIRED'))
) PARTITION BY RANGE (id);

-- Entries at random places are the dearest, so these hold four bytes of a value. The functions below read them.
CREATE INDEX delivery_to_user ON delivery (hashtext(user_id)) WHERE user_id IS NOT NULL;
CREATE INDEX delivery_to_address ON delivery (hashtext(address_hash)) WHERE address_hash IS NOT NULL;
CREATE INDEX delivery_with_second_address ON delivery (hashtext(split_part(other_hashes, ' ', 1))) WHERE other_hashes IS NOT NULL;
CREATE INDEX delivery_with_third_address ON delivery (hashtext(split_part(other_hashes, ' ', 2))) WHERE other_hashes LIKE '% %';
CREATE INDEX delivery_by_message_id ON delivery (hashtext(provider_message_id)) WHERE provider_message_id IS NOT NULL;
-- By this, which costs next to nothing, retention finds the deliveries of an old day that still await a receipt.
CREATE INDEX delivery_watched ON delivery USING brin (watch_until) WITH (autosummarize = on);

-- Where a delivery stands now, if that has changed since its first outcome, or if operators list deliveries like it.
CREATE TABLE delivery_state (
    id                  uuid PRIMARY KEY,
    claimed_at          timestamptz,
    watch_until         timestamptz,
    version             integer NOT NULL,
    calls               integer,
    faults              integer,
    incidents           integer,
    drops               integer,
    maybe_sent          boolean,
    soft_failed         boolean,
    fallback_id         uuid,
    state               text NOT NULL,
    status_reason       text,
    accounts            text,
    account             text,
    sender              text,
    content_hash        text,
    provider_message_id text,
    waits               text,
    CONSTRAINT unsent_says_why
        CHECK (status_reason IS NOT NULL OR state IN ('PLANNED', 'PROVIDER_ACCEPTED', 'DELIVERED', 'READ')),
    CONSTRAINT unsent_means_unsent CHECK (maybe_sent IS NOT TRUE OR state NOT IN ('SUPPRESSED', 'EXPIRED'))
) PARTITION BY RANGE (id);

CREATE INDEX delivery_state_by_message_id ON delivery_state (hashtext(provider_message_id)) WHERE provider_message_id IS NOT NULL;
CREATE INDEX delivery_state_watched ON delivery_state (watch_until) WHERE watch_until IS NOT NULL;
CREATE INDEX delivery_state_dead ON delivery_state (id) WHERE state = 'DEAD_LETTER';
CREATE INDEX delivery_state_unknown ON delivery_state (id) WHERE state = 'UNKNOWN';
CREATE INDEX delivery_state_rejected ON delivery_state (account, claimed_at) WHERE state = 'FAILED_PERMANENT' AND status_reason = 'rejected';

-- A notification's deliveries in work and in delivery, as ranges of consecutive ids. Neither table has an index by notification.
CREATE TABLE delivery_range (
    notification_id uuid NOT NULL,
    first_id        uuid NOT NULL,
    last_id         uuid NOT NULL,
    PRIMARY KEY (notification_id, last_id)
);

-- Each delivery as it was first written.
CREATE VIEW first_outcome AS
SELECT id, notification_id, expires_at, claimed_at, accepted_at, watch_until, place, source_row, version, calls, faults,
       incidents, drops, campaign, maybe_sent, soft_failed, line, fallback_of, fallback_id, tenant, traffic_class, channel,
       edition, user_id, address_hash, other_hashes, country, platform, app, siblings, time_zone,
       coalesce(state, 'PROVIDER_ACCEPTED') AS state, status_reason, accounts, account, sender, content_hash,
       provider_message_id, waits, addressee, erased_address_hash
FROM delivery
UNION ALL
SELECT id, notification_id, expires_at, claimed_at, accepted_at, watch_until, place, source_row, version, calls, faults,
       incidents, drops, campaign, maybe_sent, soft_failed, line, fallback_of, fallback_id, tenant, traffic_class, channel,
       edition, user_id, address_hash, nullif(array_to_string(other_hashes, ' '), ''), country, platform, app, siblings,
       time_zone, state, status_reason, accounts, account, sender, content_hash, provider_message_id, waits, addressee, erased_address_hash
FROM delivery_v10;

-- Each delivery that has had an outcome, as it stands now. One that is to be sent again is PLANNED here, and is in work too.
CREATE VIEW delivery_history AS
SELECT first.id, notification_id, expires_at, place, source_row, campaign, line, fallback_of, tenant, traffic_class, channel,
       edition, user_id, address_hash, other_hashes, country, platform, app, siblings, time_zone, addressee,
       coalesce(latest.state, first.state) AS state,
       coalesce(latest.version, first.version) AS version,
       CASE WHEN latest.id IS NULL THEN first.status_reason ELSE latest.status_reason END AS status_reason,
       CASE WHEN latest.id IS NULL THEN first.accounts ELSE latest.accounts END AS accounts,
       CASE WHEN latest.id IS NULL THEN first.account ELSE latest.account END AS account,
       CASE WHEN latest.id IS NULL THEN first.sender ELSE latest.sender END AS sender,
       CASE WHEN latest.id IS NULL THEN first.content_hash ELSE latest.content_hash END AS content_hash,
       CASE WHEN latest.id IS NULL THEN first.claimed_at ELSE latest.claimed_at END AS claimed_at,
       CASE WHEN latest.id IS NULL THEN first.provider_message_id ELSE latest.provider_message_id END AS provider_message_id,
       CASE WHEN latest.id IS NULL THEN first.calls ELSE latest.calls END AS calls,
       CASE WHEN latest.id IS NULL THEN first.faults ELSE latest.faults END AS faults,
       CASE WHEN latest.id IS NULL THEN first.incidents ELSE latest.incidents END AS incidents,
       CASE WHEN latest.id IS NULL THEN first.drops ELSE latest.drops END AS drops,
       CASE WHEN latest.id IS NULL THEN first.maybe_sent ELSE latest.maybe_sent END IS TRUE AS maybe_sent,
       CASE WHEN latest.id IS NULL THEN first.soft_failed ELSE latest.soft_failed END IS TRUE AS soft_failed,
       CASE WHEN latest.id IS NULL THEN first.waits ELSE latest.waits END AS waits,
       CASE WHEN latest.id IS NULL THEN first.watch_until ELSE latest.watch_until END AS watch_until,
       CASE WHEN latest.id IS NULL THEN first.fallback_id ELSE latest.fallback_id END AS fallback_id
FROM first_outcome AS first
LEFT JOIN LATERAL (SELECT * FROM delivery_state WHERE id = first.id OFFSET 0) AS latest ON true;

-- The deliveries that have a call still to make or to finish.
CREATE VIEW pending_delivery AS
SELECT id, group_id AS notification_id, tenant, split_part(lane, '.', 1) AS channel,
       CASE WHEN lease IS NULL THEN 'PLANNED' ELSE 'SENDING' END AS state,
       (data::json ->> 'row')::integer AS source_row
FROM work WHERE route IS NOT NULL AND split_part(lane, '.', 1) IN ('sms', 'email', 'push', 'inbox');

-- The rows of those deliveries, for a search through all of them.
CREATE VIEW pending_work AS
SELECT * FROM (SELECT id, group_id, tenant, user_id, address_hashes FROM work WHERE turn IS NOT NULL OFFSET 0) AS ready
WHERE group_id IS NOT NULL
UNION ALL
SELECT id, group_id, tenant, user_id, address_hashes FROM work WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL;

-- Every call that has ended.
CREATE VIEW any_attempt AS
SELECT * FROM attempt
UNION ALL
SELECT id, calls, account, claimed_at, accepted_at, 'accepted', NULL, provider_message_id, true FROM delivery
WHERE accepted_at IS NOT NULL;

-- Those of a notification that have had an outcome.
CREATE FUNCTION deliveries_of(wanted uuid) RETURNS TABLE (id uuid) STABLE LANGUAGE sql AS $$
    SELECT id FROM delivery_range, LATERAL (SELECT id FROM delivery WHERE id BETWEEN first_id AND last_id OFFSET 0) AS own
    WHERE notification_id = wanted
    UNION ALL SELECT id FROM delivery_v10 WHERE notification_id = wanted $$;

-- Those of a notification that have work.
CREATE FUNCTION work_of(wanted uuid) RETURNS TABLE (id uuid, names_anyone boolean) STABLE LANGUAGE sql AS $$
    SELECT own.* FROM delivery_range, LATERAL (
        SELECT id, num_nonnulls(user_id, address_hashes) > 0 FROM work WHERE id BETWEEN first_id AND last_id OFFSET 0) AS own
    WHERE notification_id = wanted $$;

CREATE FUNCTION deliveries_to_user(wanted text) RETURNS TABLE (id uuid) STABLE LANGUAGE sql AS $$
    SELECT id FROM delivery WHERE hashtext(user_id) = hashtext(wanted) AND user_id = wanted
    UNION ALL SELECT id FROM delivery_v10 WHERE user_id = wanted AND lease_until IS NULL $$;

CREATE FUNCTION deliveries_to_address(wanted text) RETURNS TABLE (id uuid) STABLE LANGUAGE sql AS $$
    SELECT id FROM delivery WHERE hashtext(address_hash) = hashtext(wanted) AND address_hash = wanted
    UNION ALL SELECT id FROM delivery_v10 WHERE address_hash = wanted AND lease_until IS NULL $$;

-- Those whose recipient had this address beside the one that they went to.
CREATE FUNCTION deliveries_holding_address(wanted text) RETURNS TABLE (id uuid) STABLE LANGUAGE sql AS $$
    SELECT id FROM delivery
    WHERE other_hashes IS NOT NULL AND hashtext(split_part(other_hashes, ' ', 1)) = hashtext(wanted)
      AND split_part(other_hashes, ' ', 1) = wanted
    UNION ALL SELECT id FROM delivery
    WHERE other_hashes LIKE '% %' AND hashtext(split_part(other_hashes, ' ', 2)) = hashtext(wanted)
      AND split_part(other_hashes, ' ', 2) = wanted
    UNION ALL SELECT id FROM delivery_v10 WHERE other_hashes[1] = wanted AND lease_until IS NULL
    UNION ALL SELECT id FROM delivery_v10 WHERE other_hashes[2] = wanted AND lease_until IS NULL $$;

-- Those that have this id of a provider's, or had it as their first outcome.
CREATE FUNCTION deliveries_with_message_id(wanted text) RETURNS TABLE (id uuid) STABLE LANGUAGE sql AS $$
    SELECT id FROM delivery WHERE hashtext(provider_message_id) = hashtext(wanted) AND provider_message_id = wanted
    UNION SELECT id FROM delivery_state WHERE hashtext(provider_message_id) = hashtext(wanted) AND provider_message_id = wanted
    UNION SELECT id FROM delivery_v10 WHERE provider_message_id = wanted $$;

CREATE OR REPLACE FUNCTION create_partitions(suffix text, first_id uuid, next_id uuid) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '5s' AS $$
DECLARE
    parent text;
    child  text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('barid partitions'));
    FOREACH parent IN ARRAY ARRAY['delivery', 'delivery_state', 'attempt', 'delivery_event'] LOOP
        child := parent || '_' || suffix;
        CONTINUE WHEN EXISTS (SELECT FROM pg_class WHERE relname = child AND relnamespace = current_schema()::regnamespace);
        -- It is analysed seldom, as each analysis has every session plan its statements again.
        EXECUTE format('CREATE TABLE %I (LIKE %I INCLUDING DEFAULTS INCLUDING CONSTRAINTS)
                        WITH (autovacuum_vacuum_insert_threshold = 1000000, autovacuum_analyze_scale_factor = 4)', child, parent);
        -- Attaching a finished table, unlike CREATE TABLE ... PARTITION OF, blocks no reader or writer of the parent.
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)', parent, child, first_id, next_id);
    END LOOP;
END $$;

-- Drops the oldest day, but for some deliveries. False, with nothing changed, if the tables are not free at once.
CREATE OR REPLACE FUNCTION drop_partitions(suffix text, next_id uuid, carried uuid[]) RETURNS boolean
LANGUAGE plpgsql SET lock_timeout = '3s' AS $$
DECLARE
    parents constant text[] := ARRAY['delivery', 'delivery_state', 'attempt', 'delivery_event'];
    earlier constant regclass := to_regclass('delivery_v10_' || suffix);
    parent  text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('barid partitions'));
    -- This wait holds up no reader or writer, and is long enough for an autovacuum to give way.
    FOREACH parent IN ARRAY parents LOOP
        EXECUTE format('LOCK TABLE %I, %I IN SHARE UPDATE EXCLUSIVE MODE', parent || '_old', parent || '_' || suffix);
    END LOOP;
    IF earlier IS NOT NULL THEN
        EXECUTE format('LOCK TABLE %s IN SHARE UPDATE EXCLUSIVE MODE', earlier);
    END IF;
    -- Everyone queues behind this one.
    SET LOCAL lock_timeout = '200ms';
    LOCK TABLE ONLY delivery, ONLY delivery_v10, ONLY delivery_state, ONLY attempt, ONLY delivery_event IN ACCESS EXCLUSIVE MODE;
    FOREACH parent IN ARRAY parents LOOP
        EXECUTE format('ALTER TABLE %I DETACH PARTITION %I', parent, parent || '_old');
        EXECUTE format('INSERT INTO %I SELECT * FROM %I WHERE %I = ANY($1)', parent || '_old',
                       CASE parent WHEN 'delivery' THEN 'first_outcome' ELSE parent || '_' || suffix END,
                       CASE WHEN parent IN ('delivery', 'delivery_state') THEN 'id' ELSE 'delivery_id' END) USING carried;
        EXECUTE format('DROP TABLE %I', parent || '_' || suffix);
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (MINVALUE) TO (%L)', parent, parent || '_old', next_id);
    END LOOP;
    IF earlier IS NOT NULL THEN
        INSERT INTO delivery_range SELECT notification_id, id, id FROM delivery_v10 WHERE id = ANY(carried) ON CONFLICT DO NOTHING;
        EXECUTE format('DROP TABLE %s', earlier);
    END IF;
    RETURN true;
EXCEPTION WHEN lock_not_available THEN
    RETURN false;
END $$;

-- Each day that has earlier rows gets the new partitions too.
DO $$
DECLARE
    part record;
BEGIN
    FOR part IN
        SELECT substring(relname FROM 'delivery_(.*)') AS suffix, pg_get_expr(relpartbound, oid) AS bounds
        FROM pg_inherits JOIN pg_class ON oid = inhrelid WHERE inhparent = 'delivery_v10'::regclass
    LOOP
        EXECUTE format('ALTER TABLE %I RENAME TO %I', 'delivery_' || part.suffix, 'delivery_v10_' || part.suffix);
        EXECUTE format('CREATE TABLE %I PARTITION OF delivery %s', 'delivery_' || part.suffix, part.bounds);
        EXECUTE format('CREATE TABLE %I PARTITION OF delivery_state %s', 'delivery_state_' || part.suffix, part.bounds);
    END LOOP;
END $$;

CREATE TEMPORARY TABLE live ON COMMIT DROP AS
SELECT id FROM delivery_v10 WHERE review_at IS NOT NULL
UNION SELECT id FROM delivery_v10 WHERE lease_until IS NOT NULL
UNION SELECT id FROM delivery_v10 WHERE state = 'DEAD_LETTER';

ANALYZE live;

INSERT INTO lease (lane, account, claimed_at, seconds, work)
SELECT channel || '.' || traffic_class, account, claimed_at, greatest(0, extract(epoch FROM max(lease_until) - now()))::integer, array_agg(id)
FROM delivery_v10 WHERE lease_until IS NOT NULL AND state = 'SENDING'
GROUP BY 1, 2, 3;

-- It was not stored which account had asked for a wait, so the wait goes to the one that was called last.
INSERT INTO work (id, group_id, lane, tenant, route, turn, lease, due_at, expires_at, ordering_key, place, user_id,
                  address_hashes, payload, data)
SELECT id, notification_id, channel || '.' || traffic_class, tenant,
       CASE WHEN pending THEN accounts END,
       CASE WHEN lease_until IS NOT NULL THEN 0 ELSE turn END,
       CASE WHEN state = 'SENDING' THEN (SELECT lease.id FROM lease WHERE earlier.id = ANY(lease.work)) END,
       least(review_at, look_up_at, CASE WHEN state IN ('QUEUED', 'DEAD_LETTER') THEN expires_at END), expires_at,
       CASE WHEN pending THEN line END, CASE WHEN pending AND line IS NOT NULL THEN place END, user_id,
       CASE WHEN num_nonnulls(address_hash, other_hashes) > 0
            THEN array_to_string(coalesce(address_hash, '') || other_hashes, ' ') END,
       addressee,
       json_strip_nulls(json_build_object(
           'edition', edition, 'campaign', campaign, 'row', source_row, 'country', country, 'platform', platform, 'app', app,
           'time_zone', time_zone, 'line', line, 'place', place, 'siblings', siblings, 'fallback_of', fallback_of,
           'next_attempt_at', next_attempt_at, 'look_up_at', look_up_at, 'fallback_at', fallback_at,
           'secrets', translate(encode(secrets, 'base64'), E'\n', ''), 'in_history', NOT pending,
           'progress', json_build_object(
               'state', CASE state WHEN 'QUEUED' THEN 'PLANNED' ELSE state END, 'status_reason', status_reason,
               'version', version, 'accounts', accounts, 'account', account, 'sender', sender, 'content_hash', content_hash,
               'claimed_at', claimed_at, 'provider_message_id', provider_message_id, 'calls', calls, 'faults', faults,
               'incidents', incidents, 'maybe_sent', maybe_sent, 'watch_until', watch_until, 'fallback_id', fallback_id,
               'waits', CASE WHEN not_before IS NOT NULL AND account IS NOT NULL THEN json_build_object(account, not_before) END)))::text
FROM live JOIN delivery_v10 AS earlier USING (id), LATERAL (SELECT state IN ('PLANNED', 'QUEUED', 'SENDING') AS pending) AS known;

DELETE FROM delivery_v10 USING live WHERE delivery_v10.id = live.id AND state IN ('PLANNED', 'QUEUED', 'SENDING');

-- A secret has one place, so that it goes when nothing can be sent with it.
UPDATE delivery_v10 SET secrets = NULL FROM live WHERE delivery_v10.id = live.id AND secrets IS NOT NULL;

INSERT INTO delivery_state (id, claimed_at, watch_until, version, calls, faults, incidents, maybe_sent, fallback_id, state,
                            status_reason, accounts, account, sender, content_hash, provider_message_id)
SELECT id, claimed_at, watch_until, version, calls, faults, incidents, maybe_sent, fallback_id, state,
       status_reason, accounts, account, sender, content_hash, provider_message_id
FROM (SELECT * FROM delivery_v10 WHERE state = 'DEAD_LETTER' UNION ALL SELECT * FROM delivery_v10 WHERE state = 'UNKNOWN') AS listed;

DROP INDEX delivery_ready, delivery_leased, delivery_to_review, delivery_to_look_up, delivery_dead, delivery_in_doubt, delivery_in_line;

-- The few deliveries that outlived their days move over, and a day with no earlier rows needs no partition for them.
INSERT INTO delivery SELECT first_outcome.* FROM first_outcome WHERE id IN (SELECT id FROM delivery_v10_old);
DROP TABLE delivery_v10_old;

INSERT INTO delivery_range
SELECT group_id, id, id FROM work WHERE group_id IS NOT NULL UNION SELECT notification_id, id, id FROM delivery;

DO $$
DECLARE
    part     regclass;
    has_rows boolean;
BEGIN
    FOR part IN SELECT inhrelid FROM pg_inherits WHERE inhparent = 'delivery_v10'::regclass LOOP
        EXECUTE format('SELECT EXISTS (SELECT FROM %s)', part) INTO has_rows;
        IF NOT has_rows THEN
            EXECUTE format('DROP TABLE %s', part);
        END IF;
    END LOOP;
END $$;

-- What lets Citus distribute history. The schema is the same without it; Sharding.java lists the tables.

-- Citus cannot plan a function of SQL over a distributed table, so one view takes the place of these.
DROP FUNCTION deliveries_of, deliveries_to_user, deliveries_to_address, deliveries_holding_address, deliveries_with_message_id, work_of;

-- What a delivery is found by. Ask for one kind, and for both the keys and their hashes, which is what the indexes hold.
CREATE VIEW delivery_key AS
SELECT 'user' AS kind, user_id AS key, hashtext(user_id) AS hash, id, tenant, notification_id, user_id
FROM delivery WHERE user_id IS NOT NULL
UNION ALL SELECT 'user', user_id, hashtext(user_id), id, tenant, notification_id, user_id
FROM delivery_v10 WHERE user_id IS NOT NULL AND lease_until IS NULL
UNION ALL SELECT 'address', address_hash, hashtext(address_hash), id, tenant, notification_id, user_id
FROM delivery WHERE address_hash IS NOT NULL
UNION ALL SELECT 'address', address_hash, hashtext(address_hash), id, tenant, notification_id, user_id
FROM delivery_v10 WHERE address_hash IS NOT NULL AND lease_until IS NULL
-- The addresses that its recipient had beside the one that it went to.
UNION ALL SELECT 'other_address', split_part(other_hashes, ' ', 1), hashtext(split_part(other_hashes, ' ', 1)), id, tenant, notification_id, user_id
FROM delivery WHERE other_hashes IS NOT NULL
UNION ALL SELECT 'other_address', split_part(other_hashes, ' ', 2), hashtext(split_part(other_hashes, ' ', 2)), id, tenant, notification_id, user_id
FROM delivery WHERE other_hashes LIKE '% %'
UNION ALL SELECT 'other_address', other_hashes[1], hashtext(other_hashes[1]), id, tenant, notification_id, user_id
FROM delivery_v10 WHERE other_hashes[1] IS NOT NULL AND lease_until IS NULL
UNION ALL SELECT 'other_address', other_hashes[2], hashtext(other_hashes[2]), id, tenant, notification_id, user_id
FROM delivery_v10 WHERE other_hashes[2] IS NOT NULL AND lease_until IS NULL
-- The provider's id that it has, or had as its first outcome. Read only the id of these.
UNION ALL SELECT 'message_id', provider_message_id, hashtext(provider_message_id), id, tenant, notification_id, user_id
FROM delivery WHERE provider_message_id IS NOT NULL
UNION ALL SELECT 'message_id', provider_message_id, hashtext(provider_message_id), id, NULL, NULL, NULL
FROM delivery_state WHERE provider_message_id IS NOT NULL
UNION ALL SELECT 'message_id', provider_message_id, hashtext(provider_message_id), id, tenant, notification_id, user_id
FROM delivery_v10 WHERE provider_message_id IS NOT NULL;

CREATE FUNCTION hashes_of(keys text[]) RETURNS integer[] IMMUTABLE STRICT LANGUAGE plpgsql AS $$
BEGIN
    RETURN ARRAY(SELECT hashtext(key) FROM unnest(keys) AS key);
END $$;

-- On Citus, a request moves here once it has expired, with its ranges and its request id. Until then it needs no worker.
CREATE TABLE past_notification (LIKE notification, PRIMARY KEY (id));
CREATE TABLE past_range (LIKE delivery_range INCLUDING INDEXES);
CREATE TABLE past_request (
    request_id      text,
    tenant          text,
    notification_id uuid NOT NULL,
    PRIMARY KEY (request_id, tenant)
);

-- A delivery that ends while a worker is down keeps its route until history has it, and shows the state that it ended in.
CREATE OR REPLACE VIEW pending_delivery AS
SELECT id, group_id AS notification_id, tenant, split_part(lane, '.', 1) AS channel,
       CASE WHEN lease IS NOT NULL THEN 'SENDING' WHEN turn IS NOT NULL THEN 'PLANNED'
            ELSE coalesce(data::json -> 'progress' ->> 'state', 'PLANNED') END AS state,
       (data::json ->> 'row')::integer AS source_row
FROM work WHERE route IS NOT NULL AND group_id IS NOT NULL;

-- Inboxes are distributed by their owner, which every unique key must then hold.
ALTER TABLE inbox_message DROP CONSTRAINT inbox_message_pkey, ADD PRIMARY KEY (delivery_id, owner);

-- A transaction commits on the coordinator a moment before it does on the workers, where it is prepared until then.
-- This waits for those that are prepared now. It is STABLE so that, as a condition, it runs once on each shard.
CREATE FUNCTION await_prepared() RETURNS boolean STABLE LANGUAGE plpgsql AS $$
DECLARE
    awaited constant text[] := ARRAY(SELECT gid FROM pg_prepared_xacts WHERE database = current_database());
BEGIN
    FOR tries IN 1..1500 LOOP
        IF NOT EXISTS (SELECT FROM pg_prepared_xacts WHERE gid = ANY(awaited)) THEN
            RETURN true;
        END IF;
        PERFORM pg_sleep(0.001);
    END LOOP;
    RAISE 'A worker holds a prepared transaction that Citus has yet to recover' USING ERRCODE = 'operator_intervention';
END $$;

-- Members of a campaign that its cursor has passed, and that any node may now expand. Each has an entry in the outbox.
CREATE TABLE campaign_slice (id uuid PRIMARY KEY, members integer NOT NULL, LIKE campaign_cursor);
CREATE INDEX campaign_slice_of_campaign ON campaign_slice (notification_id);

-- A campaign whose cursors have passed every member goes on until its last slice is expanded.
ALTER TABLE campaign DROP CONSTRAINT finished_exactly_when_all_are_made,
    ADD CONSTRAINT finished_only_when_all_are_made CHECK (finished_at IS NULL OR made = size);

-- All that is pending, of every kind. A row is ready while it has a turn, and is a timer while it has a due time.
-- A claim sets only the lease, which no index holds. With half of each page left free, that touches no index.
CREATE TABLE work (
    id             uuid PRIMARY KEY,
    -- What it is part of, such as a notification.
    group_id       uuid,
    -- Its place among the ready work with the same lane, route and tenant.
    turn           bigint,
    lease          bigint,
    due_at         timestamptz,
    expires_at     timestamptz,
    -- Of the rows with one ordering key, only that with the lowest place may go.
    place          bigint,
    ordering_key   uuid,
    -- Whether anything but its lease's holder has locked it since the claim.
    touched        boolean NOT NULL DEFAULT false,
    -- Empty in a row that only stands for a lock, and never commits.
    lane           text COLLATE "C" NOT NULL,
    tenant         text COLLATE "C" NOT NULL,
    -- The accounts that may take it. Null if it needs no call.
    route          text COLLATE "C",
    -- Whom it is about, for searches and erasures. The hashes are separated by spaces.
    user_id        text,
    address_hashes text,
    -- The handler's own JSON, and its encrypted value.
    data           text NOT NULL,
    payload        bytea,
    CONSTRAINT ready_work_has_a_route CHECK (turn IS NULL OR route IS NOT NULL)
) WITH (fillfactor = 50, vacuum_truncate = false,
        autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 100000, autovacuum_vacuum_insert_threshold = -1,
        autovacuum_analyze_scale_factor = 4, autovacuum_analyze_threshold = 10000000);

ALTER TABLE work ALTER payload SET STORAGE EXTERNAL;

CREATE INDEX work_ready ON work (lane, route, tenant, turn, id) WHERE turn IS NOT NULL;
CREATE INDEX work_due ON work (lane, due_at) WHERE due_at IS NOT NULL;
-- With work_ready, this finds what still needs a call, however many finished rows wait for a timer.
CREATE INDEX work_deferred ON work (tenant) WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL;
CREATE INDEX work_of_no_group ON work (id) WHERE group_id IS NULL AND lane <> '';
CREATE INDEX work_in_order ON work (ordering_key, place) WHERE ordering_key IS NOT NULL;
CREATE INDEX work_dead ON work (id) WHERE turn IS NULL AND due_at IS NULL AND lane <> '';

-- One claim. Its id is the fencing number, and it runs out when a node has seen it for this many seconds.
CREATE TABLE lease (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    lane       text COLLATE "C" NOT NULL,
    account    text NOT NULL,
    claimed_at timestamptz NOT NULL,
    seconds    integer NOT NULL,
    work       uuid[] NOT NULL
) WITH (vacuum_truncate = false, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

ALTER TABLE lease ALTER work SET STORAGE EXTERNAL;

-- A request that waits for fan-out is its own entry. Any other entry names its subjects.
INSERT INTO work (id, lane, tenant, route, turn, data)
SELECT CASE WHEN queue LIKE 'fanout.%' THEN subject ELSE gen_random_uuid() END,
       CASE queue WHEN 'tracking.updates' THEN 'updates.live' ELSE queue END, tenant, '', row_number() OVER (ORDER BY turn, id),
       json_build_object('subjects', ARRAY[subject], 'weight', greatest(weight, 1))::text
FROM outbox
ON CONFLICT DO NOTHING;

-- A callback that was in a lane is due at once, and one with no due time is a dead letter.
INSERT INTO work (id, lane, tenant, due_at, expires_at, data)
SELECT id, CASE tenant WHEN '_alerts' THEN 'alert.' ELSE 'callback.' END || traffic_class, tenant,
       CASE WHEN lease_until IS NOT NULL THEN 'epoch' ELSE due_at END, expires_at,
       json_build_object('body', payload, 'calls', calls, 'reason', reason)::text
FROM callback;

DROP TABLE outbox, callback;

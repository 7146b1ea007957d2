-- The keys that seal and hash everything else, sealed by the encryption key of this name. The first start makes them.
CREATE TABLE installation (
    only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key_name  text,
    data_keys bytea,
    CONSTRAINT data_keys_name_their_key CHECK ((key_name IS NULL) = (data_keys IS NULL))
);

INSERT INTO installation DEFAULT VALUES;

CREATE TABLE alert (
    name        text,
    subject     text,
    message     text NOT NULL,
    count       bigint NOT NULL,
    first_at    timestamptz NOT NULL,
    last_at     timestamptz NOT NULL,
    announced   boolean NOT NULL DEFAULT false,
    resolved_at timestamptz,
    PRIMARY KEY (name, subject)
);

-- Lets this transaction commit without waiting for the disk. Only for writes that a crash may safely undo.
CREATE FUNCTION commit_unflushed() RETURNS text VOLATILE LANGUAGE sql
RETURN set_config('synchronous_commit', 'off', true);

-- Gives each history table a partition for one range of ids, unless it has it.
-- Attaching a finished table, unlike CREATE TABLE ... PARTITION OF, blocks no reader or writer of the parent.
CREATE FUNCTION create_partitions(suffix text, first_id uuid, next_id uuid) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '5s' AS $$
DECLARE
    parent text;
    child  text;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('barid partitions'));
    FOR parent IN
        SELECT relname FROM pg_class
        WHERE relname IN ('delivery', 'attempt', 'delivery_event') AND relnamespace = current_schema()::regnamespace
    LOOP
        child := parent || '_' || suffix;
        CONTINUE WHEN EXISTS (SELECT FROM pg_class WHERE relname = child AND relnamespace = current_schema()::regnamespace);
        -- Vacuumed by the count of dead rows, not their share: the few pending rows change many times.
        -- For the same reason it is analysed seldom, as each analysis has every session plan its statements again.
        EXECUTE format('CREATE TABLE %I (LIKE %I INCLUDING DEFAULTS INCLUDING CONSTRAINTS)
                        WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000,
                              autovacuum_analyze_scale_factor = 4)', child, parent);
        EXECUTE format('ALTER TABLE %I ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)', parent, child, first_id, next_id);
    END LOOP;
END $$;

-- What all nodes counted in ten seconds. For a span of time, the detail is the upper bound of its bucket, in milliseconds.
CREATE TABLE meter (
    measure text,
    slot    timestamptz,
    account text,
    lane    text,
    detail  text,
    count   bigint NOT NULL,
    PRIMARY KEY (measure, slot, account, lane, detail)
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.05);

CREATE TABLE operator_action (
    id       uuid PRIMARY KEY,
    operator text NOT NULL,
    action   text NOT NULL,
    subject  text NOT NULL
);

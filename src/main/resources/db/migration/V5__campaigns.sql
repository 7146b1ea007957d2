-- It can be found only while remove_at is null, which is from the end of its import until it is discarded.
CREATE TABLE audience (
    id        uuid PRIMARY KEY,
    tenant    text NOT NULL,
    content   json,
    -- Rows whose person a later row marks as opted out.
    opted_out integer[] NOT NULL DEFAULT '{}',
    remove_at timestamptz,
    CONSTRAINT findable_only_when_complete CHECK (remove_at IS NOT NULL OR content IS NOT NULL)
);

CREATE INDEX audience_of_tenant ON audience (tenant, id);
CREATE INDEX audience_to_remove ON audience (remove_at) WHERE remove_at IS NOT NULL;

CREATE TABLE audience_chunk (
    audience_id uuid,
    zone        text,
    first       integer,
    members     bytea NOT NULL,
    PRIMARY KEY (audience_id, zone, first)
);

-- Sealed bytes do not compress.
ALTER TABLE audience_chunk ALTER members SET STORAGE EXTERNAL;

CREATE TABLE campaign (
    notification_id uuid PRIMARY KEY,
    tenant          text NOT NULL,
    traffic_class   text NOT NULL,
    audience_id     uuid NOT NULL,
    owns_audience   boolean NOT NULL,
    file            text,
    schedule        json NOT NULL,
    size            integer NOT NULL,
    made            integer NOT NULL DEFAULT 0,
    -- Null while it is held, and once it is finished.
    due_at          timestamptz,
    finished_at     timestamptz,
    CONSTRAINT finished_exactly_when_all_are_made CHECK ((finished_at IS NOT NULL) = (made = size))
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

CREATE INDEX campaign_due ON campaign (traffic_class, due_at, notification_id) WHERE due_at IS NOT NULL;
CREATE INDEX campaign_of_tenant ON campaign (tenant, notification_id);
CREATE INDEX campaign_of_audience ON campaign (audience_id);
CREATE INDEX campaign_held ON campaign (tenant, notification_id) WHERE due_at IS NULL AND finished_at IS NULL;
CREATE INDEX campaign_dropped ON campaign (tenant, coalesce(finished_at, 'infinity')) WHERE file IS NOT NULL;

CREATE TABLE campaign_cursor (
    notification_id uuid,
    zone            text,
    audience_id     uuid NOT NULL,
    position        integer NOT NULL,
    size            integer NOT NULL,
    start           timestamptz NOT NULL,
    spread_millis   bigint NOT NULL,
    passed          boolean NOT NULL,
    PRIMARY KEY (notification_id, zone)
) WITH (fillfactor = 50);

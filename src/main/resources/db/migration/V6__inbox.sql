-- Every change to an inbox takes its next version under this row's lock, so versions commit in their order, and a
-- stream that has seen one has seen all before it. The owner is a keyed hash of the tenant and the user id.
CREATE TABLE inbox (
    owner          text PRIMARY KEY,
    version        bigint NOT NULL,
    erased_version bigint NOT NULL DEFAULT 0,
    erased_at      timestamptz
) WITH (fillfactor = 80);

-- The position is the version that stored the message, and the version is the last that changed it.
CREATE TABLE inbox_message (
    delivery_id uuid PRIMARY KEY,
    attempt     int NOT NULL,
    owner       text NOT NULL,
    position    bigint NOT NULL,
    version     bigint NOT NULL,
    content     bytea NOT NULL,
    created_at  timestamptz NOT NULL,
    read_at     timestamptz,
    archived    boolean NOT NULL DEFAULT false
);

CREATE INDEX inbox_message_listed ON inbox_message (owner, archived, position);
CREATE INDEX inbox_message_changed ON inbox_message (owner, version);
CREATE INDEX inbox_message_unread ON inbox_message (owner, position) WHERE read_at IS NULL AND NOT archived;

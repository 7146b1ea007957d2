-- One recipient's way through a type's steps. Its timers are in `work`, and only say when to look at it again.
CREATE TABLE run (
    id              uuid PRIMARY KEY,
    notification_id uuid NOT NULL,
    -- The digest's window that it waits in.
    window_id       uuid,
    -- The notification of the digest that it went into.
    digest_id       uuid,
    expires_at      timestamptz NOT NULL,
    started_at      timestamptz NOT NULL,
    -- When its present step fell due.
    reached_at      timestamptz NOT NULL,
    wakes_at        timestamptz,
    ended_at        timestamptz,
    source_row      integer NOT NULL,
    step            integer NOT NULL,
    campaign        boolean NOT NULL,
    tenant          text NOT NULL,
    traffic_class   text NOT NULL,
    edition         text NOT NULL,
    state           text NOT NULL,
    status_reason   text,
    -- By these an erasure finds it. They outlast its end, as its notification's parameters are about this person.
    user_id         text,
    phone_hash      text,
    email_hash      text,
    -- What became of each step so far, as JSON.
    steps           text NOT NULL,
    -- The recipient's addresses and own parameters, with the secrets that a later step needs.
    recipient       bytea,
    UNIQUE (notification_id, source_row),
    CONSTRAINT ended_exactly_when_not_waiting CHECK ((ended_at IS NULL) = (state IN ('WAITING', 'PAUSED'))),
    CONSTRAINT recipient_only_until_the_end CHECK ((ended_at IS NULL) = (recipient IS NOT NULL)),
    CONSTRAINT in_a_window_only_while_waiting CHECK (window_id IS NULL OR state = 'WAITING')
);

ALTER TABLE run ALTER recipient SET STORAGE EXTERNAL;

CREATE INDEX run_unfinished ON run (notification_id, state) WHERE ended_at IS NULL;
CREATE INDEX run_in_window ON run (window_id, id) WHERE window_id IS NOT NULL;
CREATE INDEX run_of_user ON run (hashtext(user_id)) WHERE user_id IS NOT NULL;
CREATE INDEX run_of_phone ON run (hashtext(phone_hash)) WHERE phone_hash IS NOT NULL;
CREATE INDEX run_of_email ON run (hashtext(email_hash)) WHERE email_hash IS NOT NULL;

-- A digest that still takes events, or whose events are being collected.
CREATE TABLE digest_window (
    id            uuid PRIMARY KEY,
    closes_at     timestamptz NOT NULL,
    -- No further event moves its end beyond this.
    deadline      timestamptz NOT NULL,
    tenant        text NOT NULL,
    traffic_class text NOT NULL,
    -- A hash of the tenant, the type, the recipient and the values of `by`. Null once it has closed.
    key           text COLLATE "C" UNIQUE,
    -- What has been collected of a closed window that has more events than one transaction takes.
    collected     bytea
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0.05);

-- A caller's name for a notification. Only the latest with a name can still be waiting.
CREATE TABLE notification_key (
    notification_id uuid PRIMARY KEY,
    -- The notification that it cancelled.
    replaced        uuid,
    latest          boolean NOT NULL DEFAULT true,
    tenant          text NOT NULL,
    type            text NOT NULL,
    key             text NOT NULL
);

CREATE INDEX notification_key_by_key ON notification_key (tenant, key, notification_id);
CREATE UNIQUE INDEX notification_key_latest ON notification_key (tenant, key, type) WHERE latest;

CREATE TABLE topic_subscriber (
    tenant  text COLLATE "C",
    topic   text COLLATE "C",
    user_id text COLLATE "C",
    PRIMARY KEY (tenant, topic, user_id)
);

CREATE INDEX topic_subscriber_by_user ON topic_subscriber (tenant, user_id, topic);

-- A notification whose topic is yet to be copied into an audience, and how far that has come.
CREATE TABLE topic_cursor (
    notification_id uuid PRIMARY KEY,
    tenant          text NOT NULL,
    content         bytea NOT NULL
);

CREATE INDEX topic_cursor_of_tenant ON topic_cursor (tenant, notification_id);

CREATE TABLE recurring_schedule (
    -- New each time that it is put.
    id                   uuid PRIMARY KEY,
    -- The occurrences up to this instant were sent, or missed for good.
    done_until           timestamptz NOT NULL,
    next_at              timestamptz NOT NULL,
    last_notification_id uuid,
    tenant               text NOT NULL,
    name                 text NOT NULL,
    traffic_class        text NOT NULL,
    cron                 text NOT NULL,
    -- Null for each recipient's own.
    time_zone            text,
    last_error           text,
    notification         bytea NOT NULL,
    UNIQUE (tenant, name)
);

CREATE INDEX recurring_schedule_of_tenant ON recurring_schedule (tenant, id);

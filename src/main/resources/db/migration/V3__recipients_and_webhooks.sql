CREATE TABLE profile (
    tenant      text,
    user_id     text,
    contact     bytea NOT NULL,
    phone_hash  text,
    email_hash  text,
    time_zone   text,
    quiet_start text,
    quiet_end   text,
    PRIMARY KEY (tenant, user_id),
    CONSTRAINT quiet_hours_have_both_ends CHECK ((quiet_start IS NULL) = (quiet_end IS NULL))
);

CREATE INDEX profile_by_phone ON profile (phone_hash) WHERE phone_hash IS NOT NULL;
CREATE INDEX profile_by_email ON profile (email_hash) WHERE email_hash IS NOT NULL;

CREATE TABLE device (
    tenant        text,
    token_hash    text,
    user_id       text NOT NULL,
    device        bytea NOT NULL,
    registered_at timestamptz NOT NULL,
    active        boolean NOT NULL,
    PRIMARY KEY (tenant, token_hash)
);

CREATE INDEX device_of_user ON device (tenant, user_id);

-- Only ever added to. The subject is the hash of a user id or an address; a null channel or type stands for all.
CREATE TABLE consent (
    number      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id          uuid NOT NULL,
    tenant      text NOT NULL,
    subject     text NOT NULL,
    answer      text NOT NULL,
    voice       text NOT NULL,
    channel     text,
    type        text,
    sender      text,
    source      text NOT NULL,
    cause       text,
    given_at    timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    UNIQUE (subject, tenant, cause)
);

CREATE TABLE erasure (
    id          uuid PRIMARY KEY,
    tenant      text NOT NULL,
    identity    bytea,
    round       uuid,
    finished_at timestamptz,
    CONSTRAINT names_someone_only_until_finished CHECK ((identity IS NULL) = (finished_at IS NOT NULL))
);

CREATE INDEX consent_erased ON consent (tenant, given_at) WHERE answer = 'erased';
CREATE INDEX erasure_unfinished ON erasure (tenant, id) WHERE finished_at IS NULL;

-- One way through a tenant's data, for all the erasures that were waiting when it began.
CREATE TABLE erasure_round (
    tenant   text PRIMARY KEY,
    id       uuid NOT NULL,
    stage    text NOT NULL,
    position text
) WITH (fillfactor = 20);

CREATE TABLE unmatched_event (
    id          uuid PRIMARY KEY,
    account     text NOT NULL,
    key         text NOT NULL,
    event       bytea NOT NULL,
    received_at timestamptz NOT NULL,
    retry_at    timestamptz,
    UNIQUE (account, key)
);

CREATE INDEX unmatched_event_due ON unmatched_event (retry_at) WHERE retry_at IS NOT NULL;

-- A dropped file that was refused, wholly or in part, sealed in parts. It may be its sender's only copy.
CREATE TABLE refused_file (
    id      uuid,
    part    integer,
    tenant  text NOT NULL,
    kind    text NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (id, part)
);

-- Sealed bytes do not compress.
ALTER TABLE refused_file ALTER content SET STORAGE EXTERNAL;

-- Whether the columns that filled its secret parameters are gone from its audience.
ALTER TABLE campaign ADD COLUMN secrets_wiped boolean NOT NULL DEFAULT false;

CREATE INDEX campaign_with_secrets_to_wipe ON campaign (notification_id)
    WHERE finished_at IS NOT NULL AND NOT owns_audience AND NOT secrets_wiped;

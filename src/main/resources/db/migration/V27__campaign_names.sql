-- The author is the operator who sent or approved it. Of a campaign's shared secrets only the names stay, so that its
-- page can show where they stood.
ALTER TABLE notification ADD name text, ADD author text, ADD secret_names text[];

-- What became of the file that an audience was read from. A dropped file that was refused whole has an empty audience.
CREATE TABLE audience_import (
    audience_id uuid PRIMARY KEY REFERENCES audience ON DELETE CASCADE,
    tenant      text NOT NULL,
    file        text,
    accepted    integer NOT NULL,
    rejected    integer NOT NULL,
    -- Of the columns that can only fill parameters, as the file spells them.
    headings    text[] NOT NULL,
    error       text
);
CREATE INDEX audience_import_refused ON audience_import (tenant, audience_id) WHERE error IS NOT NULL;

-- The faults of that file's rows, up to a thousand in each part. They hold no cell's value.
CREATE TABLE audience_fault (
    audience_id uuid REFERENCES audience ON DELETE CASCADE,
    part        integer,
    row_numbers integer[] NOT NULL,
    headings    text[] NOT NULL,
    reasons     text[] NOT NULL,
    PRIMARY KEY (audience_id, part)
);

CREATE TABLE saved_audience (
    audience_id uuid PRIMARY KEY REFERENCES audience ON DELETE CASCADE,
    tenant      text NOT NULL,
    name        text NOT NULL,
    author      text NOT NULL,
    UNIQUE (tenant, name)
);

-- Nothing here reads the stored shipments. What must be found by an index is in new tables, which a job fills after the start.

ALTER TABLE shipment
    -- When it becomes late, and the day that was promised if no time was.
    ADD COLUMN promised_by timestamptz,
    ADD COLUMN promised_day date,
    -- LATE and STUCK, once each has been announced. Null until this version has first saved the shipment.
    ADD COLUMN announced_delays text[],
    -- The row of work that is due when the next of them is.
    ADD COLUMN delay_timer uuid;

-- What lists filter shipments by. A key orders one list and is its cursor, and is null where the shipment cannot be in that list.
CREATE TABLE shipment_listing (
    id           uuid PRIMARY KEY,
    tenant       text COLLATE "C" NOT NULL,
    -- Empty until there is one.
    status       text COLLATE "C" NOT NULL,
    -- Empty while the row has none of the three keys, so that registering a parcel rewrites it only once.
    registration text COLLATE "C" NOT NULL,
    -- The id.
    status_key   uuid,
    -- The id with its time replaced: by the promised time, and by the start of the silence.
    late_key     uuid,
    silent_key   uuid,
    -- The order id in lower case, if it has letters.
    folded_order text COLLATE "C"
) WITH (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 10000);

CREATE INDEX shipment_by_status ON shipment_listing (tenant, status, registration, status_key) WHERE status_key IS NOT NULL;
CREATE INDEX shipment_by_promise ON shipment_listing (tenant, status, registration, late_key) INCLUDE (silent_key) WHERE late_key IS NOT NULL;
CREATE INDEX shipment_by_silence ON shipment_listing (tenant, status, registration, silent_key) WHERE silent_key IS NOT NULL;
CREATE INDEX shipment_of_folded_order ON shipment_listing (folded_order, id) WHERE folded_order IS NOT NULL;

-- How far that job has come. Its one row goes when it is done.
CREATE TABLE shipment_listing_cursor (after_parcel uuid PRIMARY KEY);
INSERT INTO shipment_listing_cursor SELECT '00000000-0000-0000-0000-000000000000' WHERE EXISTS (SELECT FROM parcel);

CREATE TABLE shipment_correction (
    shipment_id   uuid NOT NULL,
    id            uuid NOT NULL,
    -- The names, and never the values, of the fields that were given.
    fields        text[] NOT NULL,
    former_number text COLLATE "C",
    PRIMARY KEY (shipment_id, id)
);

CREATE INDEX shipment_of_former_number ON shipment_correction (former_number, shipment_id) WHERE former_number IS NOT NULL;

-- How many parcels that were delivered in a week took up to so many hours. The empty tenant counts those of all tenants.
CREATE TABLE transit_count (
    week    date NOT NULL,
    tenant  text NOT NULL,
    carrier text NOT NULL,
    hours   integer NOT NULL,
    count   bigint NOT NULL,
    PRIMARY KEY (week, tenant, carrier, hours)
) WITH (fillfactor = 70);

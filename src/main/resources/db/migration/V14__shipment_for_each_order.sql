-- A tenant has a shipment for each order in a parcel.
CREATE INDEX shipment_of_parcel ON shipment (parcel_id);
ALTER TABLE shipment DROP CONSTRAINT shipment_parcel_id_tenant_key;

ALTER TABLE shipment
    -- What its own tenant supplied. The parcel's is what the provider was sent.
    ADD COLUMN destination bytea,
    -- Whether its tenant may see the scans. Who supplied an earlier parcel's postal code was not recorded.
    ADD COLUMN unlocked boolean NOT NULL DEFAULT true;

ALTER TABLE parcel
    -- A later parcel has taken its number and its registration.
    ADD COLUMN superseded boolean NOT NULL DEFAULT false,
    -- Scans up to this time are an earlier parcel's.
    ADD COLUMN scans_after timestamptz,
    -- The provider has a postal code for it that the hub has erased.
    ADD COLUMN postal_code_erased boolean NOT NULL DEFAULT false;

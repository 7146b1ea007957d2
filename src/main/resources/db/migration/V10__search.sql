-- What the console looks for across tenants.

CREATE INDEX delivery_in_doubt ON delivery (id) WHERE state = 'UNKNOWN';

-- Leaves out the many small requests that are campaigns only by having a schedule.
CREATE INDEX campaign_listed ON campaign (tenant, notification_id) WHERE traffic_class = 'bulk' OR NOT owns_audience;

-- A shipment's recipient has two addresses at most.
CREATE INDEX shipment_for_user ON shipment (user_id, id) WHERE user_id IS NOT NULL;
CREATE INDEX shipment_for_first_address ON shipment ((address_hashes[1]), id) WHERE address_hashes[1] IS NOT NULL;
CREATE INDEX shipment_for_second_address ON shipment ((address_hashes[2]), id) WHERE address_hashes[2] IS NOT NULL;

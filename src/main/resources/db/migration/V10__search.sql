-- What the console looks for across tenants.

CREATE INDEX delivery_in_doubt ON delivery (id) WHERE state = 'UNKNOWN';

-- Leaves out the many small requests that are campaigns only by having a schedule.
CREATE INDEX campaign_listed ON campaign (tenant, notification_id) WHERE traffic_class = 'bulk' OR NOT owns_audience;

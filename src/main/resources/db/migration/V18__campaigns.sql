-- How a transaction changed the counts of reports and campaigns. Writers only append, so none waits for another. The
-- roll-up moves the rows into `report` and `tally`, and readers add those that it has yet to move.
ALTER TABLE report_change RENAME TO count_delta;
ALTER INDEX report_change_pkey RENAME TO count_delta_pkey;
ALTER SEQUENCE report_change_id_seq RENAME TO count_delta_id_seq;

-- The hour is null for a campaign's recipients that have no delivery yet, whom no report counts.
ALTER TABLE count_delta ALTER hour DROP NOT NULL, ADD campaign uuid;

CREATE INDEX count_delta_of_campaign ON count_delta (campaign) WHERE campaign IS NOT NULL;

-- Schema version 10 kept a row for each connection. The roll-up adds to one more.
ALTER TABLE tally ALTER writer SET DEFAULT 0;

CREATE VIEW campaign_count AS
SELECT notification_id, channel, state, reach, count FROM tally
UNION ALL
SELECT campaign, channel, state, reach, count FROM count_delta WHERE campaign IS NOT NULL;

-- A cancellation or a resumption that is under way starts again from its newest delivery, as an entry of the outbox.
INSERT INTO work (id, lane, tenant, route, turn, data)
SELECT gen_random_uuid(), 'control.' || traffic_class, tenant, '3', 1,
       json_build_object('subjects', ARRAY[id], 'weight', 2000)::text
FROM revisit JOIN notification ON id = notification_id;

DROP TABLE revisit;

-- A small request with a plain schedule is a notification and a timer in `work`. This row, written once, only lists it
-- among its tenant's campaigns. An index on `notification` could too, but would have to be built over all of history.
CREATE TABLE scheduled_request (
    notification_id uuid PRIMARY KEY,
    schedule_at     timestamptz NOT NULL,
    recipients      integer NOT NULL,
    tenant          text NOT NULL
);

CREATE INDEX scheduled_request_of_tenant ON scheduled_request (tenant, notification_id);

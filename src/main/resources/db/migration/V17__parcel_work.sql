-- A parcel's next call is a row of work. Only the parcels that have one are read, through the indexes that go here.

-- The id of that row. Whoever changes the operation holds the parcel's lock.
ALTER TABLE parcel ADD work uuid;

CREATE TEMPORARY TABLE pending_parcel ON COMMIT DROP AS
SELECT id, account, traffic_class, bytes, errand, lane, turn_of, waiting_since, due_at, expires_at, tries, cohort, batch,
       -- A version 7 UUID of the due time.
       (lpad(to_hex((extract(epoch FROM due_at) * 1000)::bigint), 12, '0') || '7'
           || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid AS work
FROM (SELECT * FROM parcel WHERE errand IS NOT NULL AND batch IS NULL
      UNION ALL
      SELECT parcel.* FROM batch, LATERAL (
          SELECT * FROM parcel WHERE id = ANY(manifest) AND parcel.batch = batch.id OFFSET 0) AS parcel) AS pending;

ANALYZE pending_parcel;

-- Each call in flight gets a lease. All else starts as a timer, and is made ready when that is due.
WITH leased AS (
    INSERT INTO lease (lane, account, claimed_at, seconds, work)
    SELECT 'tracking.' || batch.lane, batch.account, now(), greatest(0, extract(epoch FROM lease_until - now()))::integer, array_agg(work)
    FROM batch JOIN pending_parcel ON pending_parcel.batch = batch.id GROUP BY batch.id
    RETURNING id, work)
INSERT INTO work (id, lane, tenant, route, turn, lease, due_at, expires_at, data)
SELECT work, 'tracking.' || lane, turn_of, account || '@' || errand || coalesce(':' || cohort, ''),
       CASE WHEN lease IS NOT NULL THEN 0 END, lease, least(due_at, expires_at), expires_at,
       json_build_object('parcel', id, 'class', traffic_class, 'bytes', CASE errand WHEN 'REGISTER' THEN bytes ELSE 0 END,
                         'since', waiting_since, 'due_at', due_at, 'attempts', tries)::text
FROM pending_parcel LEFT JOIN (SELECT id AS lease, unnest(work) AS work FROM leased) AS claimed USING (work);

DROP TABLE batch;
DROP SEQUENCE release_number;

ALTER TABLE parcel DROP errand, DROP lane, DROP turn_of, DROP waiting_since, DROP due_at, DROP expires_at, DROP tries,
    DROP cohort, DROP batch, DROP bytes;

UPDATE parcel SET work = pending_parcel.work FROM pending_parcel WHERE parcel.id = pending_parcel.id;

-- The registrations that are pending, which an account's figures count. Most of a tracking lane's timers are look-ups.
CREATE INDEX work_registering ON work (lane, expires_at) WHERE lane LIKE 'tracking.%' AND expires_at IS NOT NULL;

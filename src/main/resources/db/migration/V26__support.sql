-- What held a delivery back when its time ran out, as JSON. Null for every delivery that did not expire.
ALTER TABLE delivery_state ADD expiry_causes text;

-- By this a search for a phone number finds the e-mail that waits as its fallback, and the other way round.
CREATE INDEX work_deferred_with_second_address ON work (split_part(address_hashes, ' ', 2))
    WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL AND address_hashes LIKE '% %';

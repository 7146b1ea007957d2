-- These list what did not go well, newest first. A delivery that is accepted and arrives has no entry in either.
CREATE INDEX delivery_unsuccessful ON delivery (state, id)
    WHERE state IN ('UNKNOWN', 'SUPPRESSED', 'EXPIRED', 'FAILED_PERMANENT', 'DEAD_LETTER');
CREATE INDEX delivery_state_unsuccessful ON delivery_state (state, id)
    WHERE state IN ('UNKNOWN', 'SUPPRESSED', 'EXPIRED', 'FAILED_PERMANENT', 'DEAD_LETTER');
DROP INDEX delivery_state_dead, delivery_state_unknown;

-- By these a list passes over a range without reading its deliveries. They are empty in a range that a migration has made.
ALTER TABLE delivery_range
    ADD type text NOT NULL DEFAULT '', ADD traffic_class text NOT NULL DEFAULT '', ADD channels text NOT NULL DEFAULT '';
CREATE INDEX delivery_range_of_type ON delivery_range (type, first_id);
CREATE INDEX delivery_range_by_age ON delivery_range (first_id);

-- Quiet hours can defer a whole campaign, which a look for one person would otherwise read through.
CREATE INDEX work_deferred_to_user ON work (user_id)
    WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL AND user_id IS NOT NULL;
CREATE INDEX work_deferred_to_address ON work (split_part(address_hashes, ' ', 1))
    WHERE turn IS NULL AND route IS NOT NULL AND group_id IS NOT NULL;

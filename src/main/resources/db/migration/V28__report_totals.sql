-- `report` now also holds totals: an empty tenant stands for all tenants, and an empty type for all types. The roll-up
-- moves the rows that were written without totals into it, and readers add those that it has yet to move.
ALTER TABLE report RENAME TO old_report;
ALTER INDEX report_pkey RENAME TO old_report_pkey;

CREATE TABLE report (LIKE old_report INCLUDING ALL)
    WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);

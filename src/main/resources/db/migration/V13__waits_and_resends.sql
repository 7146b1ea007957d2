-- waits: for each account that asked for a wait or cannot carry the delivery, when it may be called again.
-- drops: how often a provider took the message and then reported that it had not sent it.
ALTER TABLE delivery ADD waits jsonb, ADD drops integer NOT NULL DEFAULT 0;

-- It was not stored which account had asked, so the wait goes to the one that was called last.
UPDATE delivery SET waits = jsonb_build_object(account, not_before)
WHERE state IN ('PLANNED', 'QUEUED', 'SENDING', 'DEAD_LETTER') AND not_before IS NOT NULL AND account IS NOT NULL;

ALTER TABLE delivery
    DROP not_before,
    DROP CONSTRAINT secrets_only_while_something_can_be_sent,
    ADD CONSTRAINT secrets_have_a_deadline CHECK (secrets IS NULL OR review_at IS NOT NULL OR lease_until IS NOT NULL);

CREATE INDEX delivery_rejected ON delivery (account, claimed_at) WHERE state = 'FAILED_PERMANENT' AND status_reason = 'rejected';

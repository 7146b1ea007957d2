-- A yes or a no names a category, a type or neither.
ALTER TABLE consent ADD COLUMN category text;

UPDATE consent SET category = 'marketing', type = NULL WHERE type = 'class:bulk';

-- Only START lifts a STOP that the hub saw itself. A later yes can lift a block that a provider merely reported.
UPDATE consent SET voice = 'keyword' WHERE source = 'keyword' AND voice = 'recipient' AND sender IS NOT NULL;

-- An event that holds a recipient's number or text is encrypted.
ALTER TABLE callback
    ALTER COLUMN payload DROP NOT NULL,
    ADD COLUMN sealed_payload bytea,
    ADD CONSTRAINT has_one_payload CHECK ((payload IS NULL) <> (sealed_payload IS NULL));

-- An erasure leaves the address's hash, encrypted, for an opt-out that a later receipt may bring.
ALTER TABLE delivery
    ADD COLUMN erased_address_hash bytea,
    ADD COLUMN soft_failed boolean NOT NULL DEFAULT false;

-- A yes or a no names a category, a type or neither.
ALTER TABLE consent ADD COLUMN category text;

UPDATE consent SET category = 'marketing', type = NULL WHERE type = 'class:bulk';

-- Only START lifts a STOP that the hub saw itself. A later yes can lift a block that a provider merely reported.
UPDATE consent SET voice = 'keyword' WHERE source = 'keyword' AND voice = 'recipient' AND sender IS NOT NULL;

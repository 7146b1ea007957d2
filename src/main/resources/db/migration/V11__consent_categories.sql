-- A yes or a no names a category, a type or neither.
ALTER TABLE consent ADD COLUMN category text;

UPDATE consent SET category = 'marketing', type = NULL WHERE type = 'class:bulk';

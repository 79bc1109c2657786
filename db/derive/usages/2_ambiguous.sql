-- The tagged words.
CREATE TEMP VIEW ambiguous AS FROM surroundings WHERE target

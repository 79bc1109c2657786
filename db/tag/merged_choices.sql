-- One order for the senses of a word that may be several lemmas or parts of speech, with each concept once.
CREATE OR REPLACE TEMP TABLE choices AS
SELECT * REPLACE ((row_number() OVER (PARTITION BY word ORDER BY slot, familiarity DESC, pos, key) - 1)::INTEGER AS slot)
FROM (FROM choices QUALIFY row_number() OVER (PARTITION BY word, concept ORDER BY slot, key, pos) = 1)
ORDER BY word, slot

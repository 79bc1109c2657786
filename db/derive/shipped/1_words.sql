-- Each English word's concepts. A sense is `new` if WordNet 3.0, which the shipped text was labelled by, lacks it.
CREATE TEMP VIEW words AS
SELECT key, key_hash, pos, concept, merged_rank, pwn30 IS NULL AS new FROM word_senses WHERE merged_rank IS NOT NULL

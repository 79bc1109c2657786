-- In place of `topical`, no terms: the domain text gives a word an average sentence, but no document.
SELECT 0 AS block, 0::UBIGINT AS key_hash, 0 AS source, 0 AS term, 0 AS weight LIMIT 0

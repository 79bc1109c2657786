-- The relations between senses, sorted for lookup by source.
INSERT INTO aligned.sense_relations
SELECT lexicon, source, type, target, source_lemma, target_lemma, source_key, target_key
FROM own_relations WHERE of_sense AND problem IS NULL ORDER BY lexicon, source, place

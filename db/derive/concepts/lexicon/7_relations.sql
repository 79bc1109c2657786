-- The relations between concepts, sorted for lookup by source.
INSERT INTO aligned.relations
SELECT lexicon, source, type, target FROM own_relations WHERE NOT of_sense AND problem IS NULL ORDER BY lexicon, source, place

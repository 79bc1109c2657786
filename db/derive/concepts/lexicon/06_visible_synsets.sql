-- The synset that each id means to each lexicon.
CREATE TEMP TABLE visible_synsets AS
SELECT lexicon, id, synset, concept, pwn30, members FROM own_synsets WHERE NOT repeated
UNION ALL
SELECT b.lexicon, b.id, synset, concept, pwn30, NULL
FROM borrowed b JOIN aligned.synsets s ON s.lexicon = owner AND s.id = b.id

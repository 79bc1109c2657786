-- The synsets, sorted for lookup by concept.
INSERT INTO aligned.synsets
SELECT lexicon, lang, id, synset, pos, concept, pwn30, supersense
FROM own_synsets WHERE NOT repeated AND NOT external ORDER BY lexicon, concept, id

-- The synset that each id means to each lexicon. An owner that has not changed is in `aligned` already.
CREATE TABLE visible_synsets AS
SELECT lexicon, id, synset, concept, pwn30, pos, stated_pos, members FROM own_synsets WHERE NOT repeated
UNION ALL
SELECT b.lexicon, b.id, synset, concept, pwn30, pos, pos, NULL
FROM borrowed b JOIN (
    SELECT lexicon, synset, concept, pwn30, pos FROM own_synsets WHERE NOT repeated AND NOT external
    UNION ALL
    SELECT lexicon, synset, concept, pwn30, pos FROM aligned.synsets
) s ON s.lexicon = owner AND s.synset = b.id

-- The sense that each id means to each lexicon.
CREATE TEMP TABLE visible_senses AS
SELECT DISTINCT ON (lexicon, id) * EXCLUDE place
FROM (
    SELECT lexicon, sense AS id, lemma, key, synset, concept, pwn30, place
    FROM own_senses WHERE sense IS NOT NULL AND problem IS DISTINCT FROM 'dangling-reference'
    UNION ALL
    SELECT b.lexicon, id, lemma, key, synset, concept, pwn30, position
    FROM borrowed b JOIN aligned.senses s ON s.lexicon = owner AND sense = id
)
ORDER BY place

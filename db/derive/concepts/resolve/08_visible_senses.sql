-- The sense that each id means to each lexicon. An owner that has not changed is in `aligned` already.
CREATE TABLE visible_senses AS
WITH
own AS NOT MATERIALIZED (
    SELECT lexicon, sense AS id, lemma, key, synset, concept, pwn30, place, format
    FROM own_senses WHERE sense IS NOT NULL AND problem IS DISTINCT FROM 'dangling-reference'
),
lent AS (
    SELECT * REPLACE (if(format = 'wn-lmf', id, lexicon || '-' || id) AS id) FROM own
    WHERE lexicon IN (SELECT owner FROM borrowed)
    UNION ALL
    SELECT lexicon, coalesce(sense, synset || '-' || member), lemma, key, synset, concept, pwn30, position, NULL
    FROM aligned.senses WHERE lexicon IN (SELECT owner FROM borrowed)
)
SELECT * EXCLUDE (place, format) FROM own WHERE place IN (SELECT min(place) FROM own GROUP BY lexicon, id)
UNION ALL
(
    SELECT DISTINCT ON (b.lexicon, id) b.lexicon, id, lemma, key, synset, concept, pwn30
    FROM borrowed b JOIN lent USING (id) WHERE lent.lexicon = owner ORDER BY place
)

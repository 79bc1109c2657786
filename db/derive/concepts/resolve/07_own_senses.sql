-- Each sense with its word and concept. A word that a synset lists twice is a duplicate.
CREATE TABLE own_senses AS
WITH resolved AS (
    SELECT
        c.lexicon, lang, format, s.sense, s.entry, s.synset AS synset_id, coalesce(s.lemma, e.lemma) AS written,
        unmarked(coalesce(s.lemma, e.lemma), lang) AS lemma, unmarked(coalesce(s.key, e.key), lang) AS key,
        coalesce(s.pos, e.pos) AS pos, v.pos AS synset_pos, v.synset, concept, pwn30, n, sense_key, marker,
        always IS TRUE AS always, line, s.rowid AS place, if(format = 'wn-lmf', s.sense, s.synset) AS id
    FROM stored.senses s
    JOIN changed c ON c.lexicon = source
    LEFT JOIN visible_synsets v ON v.lexicon = source AND v.id = s.synset
    LEFT JOIN borrowed_entries e ON e.lexicon = source AND e.entry = s.entry
    WHERE s.synset IS NOT NULL
)
SELECT *, CASE
    WHEN concept IS NULL OR lemma IS NULL THEN 'dangling-reference'
    WHEN place NOT IN (SELECT min(place) FROM resolved GROUP BY lexicon, synset, pos, replace(lemma, '_', ' '))
    THEN 'duplicate'
    -- Some wordnets mark a concept that their language has no word for.
    WHEN lemma IN ('', 'GAP!', 'PSEUDOGAP!') THEN 'gap'
END AS problem
FROM resolved

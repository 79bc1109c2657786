-- Each sense with its word and concept. A word that a synset lists twice is a duplicate.
CREATE TEMP TABLE own_senses AS
WITH resolved AS (
    SELECT
        c.lexicon, lang, format, s.sense, coalesce(s.lemma, e.lemma) AS lemma, coalesce(s.key, e.key) AS key,
        coalesce(s.pos, e.pos) AS pos, v.synset, concept, pwn30, n, sense_key, marker, line, s.rowid AS place,
        if(coalesce(s.lemma, e.lemma) IS NULL, s.entry, s.synset) AS id,
        -- WN-LMF lists a synset's members by sense or by entry.
        CASE WHEN members LIKE '% %' THEN coalesce(
            list_position(string_split(members, ' '), s.sense), list_position(string_split(members, ' '), s.entry)
        ) END AS listed
    FROM stored.senses s
    JOIN changed c ON c.lexicon = source
    LEFT JOIN visible_synsets v ON v.lexicon = source AND v.id = s.synset
    LEFT JOIN borrowed_entries e ON e.lexicon = source AND e.entry = s.entry
)
SELECT *, CASE
    WHEN concept IS NULL OR lemma IS NULL THEN 'dangling-reference'
    WHEN place NOT IN (SELECT min(place) FROM resolved GROUP BY lexicon, synset, pos, replace(lemma, '_', ' '))
    THEN 'duplicate'
END AS problem
FROM resolved

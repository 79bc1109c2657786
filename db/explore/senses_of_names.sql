-- A sense for each concept in $names, which is JSON, with a list per column.
WITH
names AS (
    SELECT
        unnest(index) AS index, unnest(concept) AS concept, unnest(name) AS name, unnest(key) AS named_key,
        generate_subscripts(concept, 1) AS place
    FROM (SELECT unnest(from_json(
        $names, '{"index": ["INTEGER"], "concept": ["BIGINT"], "name": ["VARCHAR"], "key": ["VARCHAR"]}'
    )))
),
likely AS MATERIALIZED (FROM senses WHERE lang IN ($lang, 'en') AND concept IN (SELECT concept FROM names)),
unlikely AS (
    -- Reading every language is slow, so it is done only for a name, or where the likely ones have no word.
    FROM senses
    WHERE lang NOT IN ($lang, 'en')
        AND concept IN (SELECT concept FROM names WHERE name <> '' OR concept NOT IN (SELECT concept FROM likely))
)
-- One word stands for the concept: in the language that was asked for, and the word that the name has.
SELECT DISTINCT ON (place)
    index, place, concept, lemma, y.pos, y.lang, lexicon, synset, sense_key, rank, count, frames
FROM names
JOIN (FROM synsets WHERE concept IN (SELECT concept FROM names)) y USING (concept)
LEFT JOIN (FROM likely UNION ALL FROM unlikely) USING (concept, lexicon, synset)
WHERE ($lexicon IS NULL OR lexicon = $lexicon) AND ($pos IS NULL OR y.pos = $pos)
ORDER BY
    place, lemma IS NULL, NOT ($lang_given AND y.lang = $lang), sense IS DISTINCT FROM name, synset <> name,
    key IS DISTINCT FROM named_key, y.lang <> $lang, y.lang <> 'en', lexicon <> 'wordnet', lexicon, member

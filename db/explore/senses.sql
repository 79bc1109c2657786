-- The senses that each query asks for, in order, and each concept once.
-- $words has the words that the queries may be, and $names the concepts that they name: JSON, a list per column.
WITH
words AS (
    SELECT unnest(index) AS index, unnest(key) AS key, unnest(pos) AS pos, generate_subscripts(key, 1) AS place
    FROM (SELECT unnest(from_json($words, '{"index": ["INTEGER"], "key": ["VARCHAR"], "pos": ["VARCHAR"]}')))
),
names AS (
    SELECT
        unnest(index) AS index, unnest(concept) AS concept, unnest(name) AS name, unnest(key) AS named_key,
        generate_subscripts(concept, 1) AS place
    FROM (SELECT unnest(from_json(
        $names, '{"index": ["INTEGER"], "concept": ["BIGINT"], "name": ["VARCHAR"], "key": ["VARCHAR"]}'
    )))
),
ranked AS (
    SELECT index, place, key, lexicon, synset, member, if($lexicon IS NULL, merged_rank, rank) AS rank
    FROM words JOIN query_table($word_senses) USING (key, pos)
    WHERE if($lexicon IS NULL, merged_rank IS NOT NULL, lexicon = $lexicon)
    QUALIFY place = min(place) OVER (PARTITION BY index, concept)
),
by_word AS (
    SELECT index, place, concept, lemma, pos, lang, lexicon, synset, sense_key, ranked.rank, count, frames
    FROM ranked JOIN senses USING (key, lexicon, synset, member)
    WHERE lang = $lang
),
likely AS MATERIALIZED (FROM senses WHERE lang IN ($lang, 'en') AND concept IN (SELECT concept FROM names)),
unlikely AS (
    -- Reading every language is slow, so it is done only for a name, or where the likely ones have no word.
    FROM senses
    WHERE lang NOT IN ($lang, 'en')
        AND concept IN (SELECT concept FROM names WHERE name <> '' OR concept NOT IN (SELECT concept FROM likely))
),
by_name AS (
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
)
SELECT
    index, lemma, found.pos, lang, lexicon, synset, ili, pwn30, sense_key, concept, rank, count, supersense,
    definition, frames
FROM (FROM by_word UNION ALL FROM by_name) found JOIN concepts USING (concept)
ORDER BY index, place, rank

-- A row per word, concept and wordnet: all that tagging needs to know of a sense, sorted for lookup by key.
-- `rank` orders a word's senses within a wordnet. `merged_rank` orders its concepts across the language's
-- wordnets, and is null where a better wordnet has the same word and concept.
CREATE TABLE word_senses AS
WITH english AS (
    SELECT concept, max(count) AS familiarity
    FROM (SELECT concept, sum(count) AS count FROM senses WHERE lang = 'en' AND count > 0 GROUP BY concept, lexicon)
    GROUP BY concept
),
own AS MATERIALIZED (
    FROM senses WHERE lang = getvariable('lang') AND pos IN ('n', 'v', 'a', 'r')
),
tagged AS (
    SELECT key, concept, sum(uses) AS uses FROM new_counts GROUP BY ALL
),
wordnets AS (
    SELECT
        lexicon,
        row_number() OVER (ORDER BY sum(count) DESC, bool_or(ordered) DESC, count(*) DESC, lexicon) AS standing,
        sum(sum(count)) OVER () > 0 AS counted
    FROM own GROUP BY lexicon
),
spellings AS (
    -- A synset may hold a word twice, as earth and Earth.
    SELECT key, pos, concept, lexicon, min(position) AS position, bool_and(lemma != lower(lemma)) AS capitalised
    FROM own GROUP BY ALL
),
synonyms AS (
    SELECT lexicon, concept, count(*) AS synonyms FROM spellings GROUP BY ALL
),
placed AS (
    SELECT
        own.* EXCLUDE (rank, frames), capitalised, synonyms, standing, counted, frame_set,
        coalesce(familiarity, 0) AS familiarity,
        CASE WHEN ordered THEN rank END AS stated_rank,
        standing = min(standing) OVER (PARTITION BY key, pos, concept) AS best
    FROM own
    JOIN spellings USING (key, pos, concept, lexicon, position)
    JOIN synonyms USING (lexicon, concept)
    JOIN wordnets USING (lexicon)
    LEFT JOIN english USING (concept)
    LEFT JOIN frame_sets USING (frames)
),
ranked AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY key, pos, lexicon ORDER BY stated_rank, familiarity DESC, position) AS rank,
        row_number() OVER (
            PARTITION BY key, pos
            ORDER BY NOT best, CASE WHEN ordered THEN standing END, stated_rank, familiarity DESC, standing, position
        ) AS merged_rank
    FROM placed
)
SELECT
    key, hash(key) AS key_hash, pos, concept, lexicon, lemma, synset, pwn30, sense_key,
    CASE WHEN concept < 4294967296 THEN 'i' || concept END AS ili,
    rank::INTEGER AS rank,
    CASE WHEN best THEN merged_rank::INTEGER END AS merged_rank,
    -- Where no wordnet has counts but one states an order, the order stands in for them.
    (
        CASE WHEN counted THEN count WHEN ordered OR lang = 'en' THEN 8 / rank ** 2 ELSE 0 END + coalesce(uses, 0)
    )::FLOAT AS count,
    familiarity::INTEGER AS familiarity,  -- the concept's count in English, over all its words
    member::INTEGER AS member, synonyms::INTEGER AS synonyms, capitalised, frame_set, always,
    -- A sense that a user's table adds beside a wordnet of more standing.
    standing > 1 AND lexicon IN (SELECT source FROM sources WHERE format = 'table') AS in_glossary
FROM ranked LEFT JOIN tagged USING (key, concept)
ORDER BY key, pos, ranked.merged_rank

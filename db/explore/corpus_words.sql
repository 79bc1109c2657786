-- The content words of a corpus, and whether each wordnet of its language has them.
-- Where there are several, the lexicon (all) is their union. `counted` has a row per batch and word.
CREATE TEMP TABLE corpus_words AS
WITH
words AS (SELECT lang, key, pos, sum(count)::BIGINT AS count FROM counted WHERE coalesce(pos = $pos, true) GROUP BY ALL),
chosen AS (SELECT lexicon, lang FROM lexicons WHERE list_contains($lexicons, lexicon)),
known AS (
    SELECT lang, key, words.pos, list(DISTINCT lexicon) AS known_to
    FROM words JOIN (FROM senses SEMI JOIN chosen USING (lexicon)) senses USING (lang, key)
    WHERE words.pos IN (senses.pos, '?')
    GROUP BY ALL
),
judges AS (FROM chosen UNION ALL SELECT '(all)', lang FROM chosen GROUP BY lang HAVING count(*) > 1)
SELECT
    lexicon, lang, key, nullif(pos, '?') AS pos, count, known_to IS NOT NULL AS in_any,
    in_any AND (lexicon = '(all)' OR list_contains(known_to, lexicon)) AS covered
FROM words JOIN judges USING (lang) LEFT JOIN known USING (lang, key, pos)

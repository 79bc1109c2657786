-- The words on either side of a concept's lemma in its examples, weighted by how rare they are there.
CREATE TABLE example_cues AS
WITH placed AS (
    SELECT
        concept, key, text_words.text,
        hash('before', lag(text_words.text, 1, '.') OVER example) AS before,
        hash('after', lead(text_words.text, 1, '.') OVER example) AS after
    FROM text_words JOIN texts USING (row)
    WHERE is_example
    WINDOW example AS (PARTITION BY row ORDER BY position)
),
lemmas AS (
    SELECT concept, key FROM senses WHERE lang = getvariable('lang') AND pos IN ('n', 'v', 'a', 'r')
),
seen AS (
    SELECT concept, unnest([before, after]) AS cue FROM placed SEMI JOIN lemmas USING (concept, key)
    UNION
    SELECT concept, unnest([before, after]) FROM placed SEMI JOIN lemmas s ON (s.concept, s.key) = (placed.concept, text)
)
SELECT concept, cue, (100 * ln((count(*) OVER () / 2 + 5) / (count(*) OVER (PARTITION BY cue) + 5)))::SMALLINT AS weight
FROM seen
ORDER BY concept, cue

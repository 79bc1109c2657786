-- The view gloss_coverage, with the mean length in characters of the texts that it counts.
WITH
worded AS (SELECT DISTINCT lexicon, lang, pos, synset, concept FROM senses WHERE list_contains($lexicons, lexicon)),
gloss AS (
    SELECT lexicon, pos, avg(length(text)) AS gloss FROM worded JOIN glosses USING (lexicon, lang, synset) GROUP BY ALL
),
example AS (
    SELECT lexicon, pos, avg(length(text)) AS example FROM worded JOIN examples USING (lexicon, lang, synset) GROUP BY ALL
),
aligned AS (
    SELECT lexicon, pos, avg(length(definition)) AS aligned FROM worded JOIN concepts USING (concept, pos) GROUP BY ALL
)
SELECT
    gloss_coverage.*, round(gloss, 1) AS gloss_length, round(example, 1) AS example_length,
    round(aligned, 1) AS aligned_gloss_length
FROM gloss_coverage
LEFT JOIN gloss USING (lexicon, pos) LEFT JOIN example USING (lexicon, pos) LEFT JOIN aligned USING (lexicon, pos)
WHERE list_contains($lexicons, lexicon) AND coalesce(pos = $pos, true)
ORDER BY lang, lexicon, strpos('nvar', pos)

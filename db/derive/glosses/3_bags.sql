-- A concept's own words: its lemmas, the parts of its multiwords, and the lemmas of its glosses and examples.
CREATE TEMP TABLE bags AS
WITH function_words AS (
    SELECT key FROM text_words GROUP BY key HAVING count_if(stop) > count_if(NOT stop)
),
lemmas AS (
    SELECT DISTINCT concept, key, pos FROM senses WHERE lang = getvariable('lang') AND pos IN ('n', 'v', 'a', 'r')
)
SELECT concept, key, sum(n)::INTEGER AS n
FROM (
    SELECT concept, key, definition + example AS n FROM gloss_words
    UNION ALL
    SELECT concept, key, 1 FROM lemmas
    UNION ALL
    SELECT concept, unnest(split(key, ' ')), 1 FROM lemmas WHERE key LIKE '% %'
)
ANTI JOIN function_words USING (key)
GROUP BY ALL

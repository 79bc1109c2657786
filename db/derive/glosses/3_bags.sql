-- A concept's own words: its lemmas, the parts of its multiwords, and the lemmas of its glosses and examples.
CREATE TEMP TABLE bags AS
WITH function_words AS (
    SELECT key FROM text_words GROUP BY key HAVING count_if(stop) > count_if(NOT stop)
)
SELECT concept, key, sum(n)::INTEGER AS n
FROM (
    SELECT concept, key, definition + example AS n FROM gloss_words
    UNION ALL
    SELECT concept, key, 1 FROM word_senses WHERE merged_rank IS NOT NULL
    UNION ALL
    SELECT concept, unnest(split(key, ' ')), 1 FROM word_senses WHERE merged_rank IS NOT NULL AND key LIKE '% %'
)
ANTI JOIN function_words USING (key)
GROUP BY ALL

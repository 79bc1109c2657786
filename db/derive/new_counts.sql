-- The sense counts of those corpora in `tagged_senses` that the wordnet has not counted already.
-- WordNet has counted SemCor. In any other corpus, many senses occur more often than WordNet's counts say.
CREATE OR REPLACE TEMP VIEW new_counts AS
SELECT source, key, concept, uses
FROM (SELECT source, key, concept, count(*) AS uses FROM tagged_senses GROUP BY ALL)
LEFT JOIN (
    SELECT key, concept, max(count) AS count FROM senses WHERE lang = getvariable('lang') AND count > 0 GROUP BY ALL
) USING (key, concept)
WINDOW corpus AS (PARTITION BY source)
QUALIFY count(*) OVER corpus < 100 OR count(*) FILTER (count >= uses) OVER corpus < 0.93 * count(*) OVER corpus

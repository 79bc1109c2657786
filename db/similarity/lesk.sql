-- Lesk: over the content lemmas of two concepts' definitions and examples, the sum of one's count times the other's.
-- `gloss_words` names that table of one language. A concept without a gloss in it has no score.
CREATE MACRO memory.lesk(pairs, gloss_words) AS TABLE
WITH
bags AS MATERIALIZED (
    SELECT concept, key, definition::INTEGER + example AS n
    FROM query_table(gloss_words) WHERE concept IN (SELECT unnest([a, b]) FROM query_table(pairs))
),
shared AS (
    SELECT a, b, sum(x.n * y.n)::DOUBLE AS score
    FROM query_table(pairs) JOIN bags x ON x.concept = a JOIN bags y ON y.concept = b AND y.key = x.key
    GROUP BY a, b
)
SELECT a, b, if(a IN (SELECT concept FROM bags) AND b IN (SELECT concept FROM bags), coalesce(score, 0), NULL) AS score
FROM query_table(pairs) LEFT JOIN shared USING (a, b)

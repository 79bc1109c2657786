-- Lesk: over the content lemmas of two concepts' definitions and examples, the sum of one's count times the other's.
-- The pairs are the JSON lists $a and $b, and $gloss_words names that table of one language. A concept without a
-- gloss in it has no score.
WITH
pairs AS MATERIALIZED (
    SELECT unnest(a) AS a, unnest(b) AS b, generate_subscripts(a, 1) AS place
    FROM (SELECT from_json($a, '["BIGINT"]') AS a, from_json($b, '["BIGINT"]') AS b)
),
bags AS MATERIALIZED (
    SELECT concept, key, definition::INTEGER + example AS n
    FROM query_table($gloss_words) WHERE concept IN (SELECT unnest([a, b]) FROM pairs)
),
shared AS (
    SELECT place, sum(x.n * y.n)::DOUBLE AS score
    FROM pairs JOIN bags x ON x.concept = a JOIN bags y ON y.concept = b AND y.key = x.key
    GROUP BY place
)
SELECT if(a IN (SELECT concept FROM bags) AND b IN (SELECT concept FROM bags), coalesce(score, 0), 'NaN'::DOUBLE)
FROM pairs LEFT JOIN shared USING (place)
ORDER BY place

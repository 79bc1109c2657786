-- The view `counts` as a profile: each concept's tf-idf vector of length 1000, without its slightest terms.
INSERT INTO profile
WITH weighted AS MATERIALIZED (
    SELECT concept, term, (ln(1 + hundredths / 100) * idf)::INTEGER AS weight
    FROM (SELECT concept, term, sum(hundredths) AS hundredths FROM counts GROUP BY ALL) JOIN terms USING (term)
),
lengths AS (
    SELECT concept, sqrt(1 + sum(weight::BIGINT * weight)) AS length FROM weighted GROUP BY concept
)
SELECT concept, term, (1000 * weight / length)::SMALLINT AS weight
FROM weighted JOIN lengths USING (concept)
WHERE weight >= 0.025 * length
ORDER BY concept, term

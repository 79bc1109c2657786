-- The terms' vectors from the largest loaded set. Those that lexdb trains on a user's text are too thin to serve.
CREATE TEMP VIEW term_vectors AS
WITH loaded AS NOT MATERIALIZED (
    FROM word_vectors WHERE lang = getvariable('lang') AND source IN (SELECT source FROM sources WHERE kind = 'vectors')
)
SELECT term, vector
FROM loaded JOIN terms USING (key)
WHERE source = (SELECT source FROM loaded GROUP BY source ORDER BY count(*) DESC, source LIMIT 1)
    AND (key, rank) IN (SELECT (key, min(rank)) FROM loaded GROUP BY source, key)

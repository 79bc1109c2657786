-- Each target with those that are at most $window targets away in its block, and the part of speech that they share.
CREATE TEMP TABLE near AS
WITH placed AS MATERIALIZED (
    SELECT token, block, node, words.pos, dense_rank() OVER (ORDER BY token) AS number
    FROM {tokens} JOIN (SELECT DISTINCT node, word, pos FROM nodes) words USING (word)
    WHERE target
)
SELECT a.token, b.token AS other_token, a.node, b.node AS other, CASE WHEN a.pos = b.pos THEN a.pos ELSE '' END AS pos
FROM (SELECT *, number + unnest(range(-$window, $window + 1)) AS wanted FROM placed) a
JOIN placed b ON b.number = wanted AND b.block = a.block
WHERE a.token != b.token

-- For each word of the wordnets, the other words of its part of speech among its embedding neighbours.
-- `rank` is the place among all its neighbours.
CREATE TABLE nearest_words AS
WITH words AS (
    SELECT DISTINCT key, pos FROM word_senses
),
readings AS (
    SELECT key AS form, pos AS tag, key, pos FROM words
    UNION ALL
    SELECT form, '', key, pos FROM lemmas
)
SELECT
    source, words.key, words.pos, readings.key AS neighbour,
    min(rank)::SMALLINT AS rank, max(similarity) AS similarity
FROM neighbours
JOIN words ON words.key = neighbours.key AND words.pos = coalesce(neighbours.pos, words.pos)
JOIN readings ON form = neighbour_key AND tag = coalesce(neighbour_pos, '') AND readings.pos = words.pos
WHERE lang = getvariable('lang') AND preferred AND readings.key != words.key
GROUP BY ALL
ORDER BY words.key

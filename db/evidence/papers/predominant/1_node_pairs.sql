-- Each word that is to be tagged, paired with its embedding neighbours.
CREATE TEMP TABLE node_pairs AS
SELECT
    hash(word, pos) AS node, hash('neighbour', neighbour, pos) AS other, pos, word, neighbour,
    max(similarity) AS similarity
FROM neighbour_senses
WHERE similarity > 0
GROUP BY word, pos, neighbour

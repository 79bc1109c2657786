-- McCarthy's prevalence. Each neighbour has its similarity to the word to give, and divides it among the word's
-- senses by how like its own nearest sense each one is. `words` are the five neighbours that give the most.
WITH votes AS (
    SELECT word, slot, neighbour, (1e6 * similarity * highest / sum(highest) OVER (PARTITION BY node, other))::BIGINT AS vote
    FROM node_pairs JOIN edges USING (node, other)
    WHERE highest > 0
),
prevalence AS (
    SELECT word, slot, sum(vote) / 1e6 AS score, arg_min(neighbour, (-vote, neighbour), 5) AS words
    FROM votes
    GROUP BY word, slot
)
SELECT token, slot, score, words FROM {tokens} JOIN prevalence USING (word) WHERE target

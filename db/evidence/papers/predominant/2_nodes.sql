-- The senses of those words and of their neighbours.
CREATE TEMP TABLE nodes AS
SELECT hash(word, pos) AS node, slot::INTEGER AS slot, concept FROM {choices} SEMI JOIN node_pairs USING (word, pos)
UNION ALL
SELECT node, row_number() OVER (PARTITION BY node ORDER BY concept)::INTEGER, concept
FROM (SELECT DISTINCT hash('neighbour', neighbour, pos) AS node, concept FROM neighbour_senses)

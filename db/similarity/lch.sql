-- Leacock and Chodorow: the shortest path against the depth of the hierarchy, for two nouns or two verbs.
CREATE MACRO memory.lch(pairs) AS TABLE
WITH hierarchies AS (
    SELECT pos, nullif(max(max_depth) + if(pos = 'v', 1, 0), 0) AS depth
    FROM memory.taxonomy WHERE pos IN ('n', 'v') GROUP BY pos
)
SELECT a, b, ln(2 * depth / (links + 1)) AS score
FROM memory.distances(pairs) LEFT JOIN hierarchies ON pos = a_pos AND pos = b_pos

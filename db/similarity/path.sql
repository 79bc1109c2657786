-- Path similarity: one over the number of concepts on the shortest path.
CREATE MACRO memory.path(pairs) AS TABLE
SELECT a, b, 1 / (links + 1) AS score FROM memory.distances(pairs)

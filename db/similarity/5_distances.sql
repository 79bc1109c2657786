-- The fewest links between the concepts of each pair; null if nothing joins them.
CREATE MACRO memory.distances(pairs) AS TABLE
WITH placed AS MATERIALIZED (FROM memory.placed(pairs))
SELECT a, b, a_pos, b_pos, least(links, a_to_root + b_to_root) AS links
FROM placed
LEFT JOIN (SELECT a, b, min(links) AS links FROM memory.common_ancestors('placed') GROUP BY a, b) USING (a, b)

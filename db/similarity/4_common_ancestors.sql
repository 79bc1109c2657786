-- Each ancestor that the concepts of a placed pair share, with the links from one to the other by way of it.
CREATE MACRO memory.common_ancestors(placed) AS TABLE
-- Unless it is materialised, the planner may join the trunk to itself first, which takes a hundred times as long.
WITH above_a AS MATERIALIZED (
    SELECT a, b, b_via, ancestor, depth + (a <> a_via)::INTEGER + (b <> b_via)::INTEGER AS links
    FROM query_table(placed) JOIN memory.trunk ON via = a_via
)
SELECT a, b, above_a.ancestor, links + depth AS links
FROM above_a JOIN memory.trunk ON via = b_via AND trunk.ancestor = above_a.ancestor
UNION ALL
SELECT a, b, a, 0 FROM query_table(placed) WHERE a = b AND a <> a_via

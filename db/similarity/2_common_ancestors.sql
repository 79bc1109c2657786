-- Each ancestor that the concepts of a pair share, with the links from one to the other by way of it.
-- Here and below, `pairs` names a table of distinct rows (a, b), and a measure gives a row for each.
CREATE MACRO memory.common_ancestors(pairs) AS TABLE
SELECT a, b, x.ancestor, x.depth + y.depth AS links
FROM query_table(pairs)
JOIN (FROM ancestors WHERE concept IN (SELECT a FROM query_table(pairs))) x ON x.concept = a
JOIN (FROM ancestors WHERE concept IN (SELECT b FROM query_table(pairs))) y ON y.concept = b AND y.ancestor = x.ancestor

-- Each concept of the graph, paired with itself and, with $expand, with those that Guo and Diab relate it to.
CREATE TEMP TABLE related AS
WITH stated AS (
    SELECT source, target, type
    FROM (SELECT source, type, target FROM relations UNION ALL SELECT source, type, target FROM sense_relations)
    WHERE $expand AND (type LIKE '%hyp%nym' OR type LIKE 'holo%' OR type LIKE 'mero%'
        OR type IN ('similar', 'attribute', 'pertainym'))
),
-- Some wordnets state a relation at one end only.
linked AS (
    SELECT source, target FROM stated UNION ALL SELECT target, source FROM stated WHERE type != 'pertainym'
)
SELECT concept AS origin, concept FROM nodes
UNION
SELECT source, target FROM linked WHERE source IN (SELECT concept FROM nodes)

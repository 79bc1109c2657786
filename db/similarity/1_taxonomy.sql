-- Where each concept stands in the hypernym hierarchy. Links that close a cycle are not followed.
CREATE TABLE memory.taxonomy AS
WITH RECURSIVE
links AS MATERIALIZED (
    SELECT concept, ancestor AS parent
    FROM ancestors link
    WHERE depth = 1 AND NOT EXISTS (FROM ancestors back WHERE back.concept = link.ancestor AND back.ancestor = link.concept)
),
levels (concept, level) AS (
    SELECT DISTINCT parent, 0 FROM links WHERE parent NOT IN (SELECT concept FROM links)
    UNION
    SELECT links.concept, level + 1 FROM levels JOIN links ON parent = levels.concept
),
depths AS (SELECT concept, min(level) AS min_depth, max(level) AS max_depth FROM levels GROUP BY concept),
heights AS (SELECT concept, max(depth) AS height FROM ancestors GROUP BY concept),
leaves AS (
    SELECT concept, min(ancestor) AS parent
    FROM ancestors WHERE depth = 1 AND concept NOT IN (SELECT ancestor FROM ancestors WHERE depth = 1)
    GROUP BY concept HAVING count(*) = 1
)
SELECT
    concept, pos,
    coalesce(min_depth, 0) AS min_depth,  -- the fewest links to a root
    coalesce(max_depth, 0) AS max_depth,  -- and the most
    height,  -- the links to its farthest ancestor
    coalesce(parent, concept) AS via  -- most concepts are leaves, whose one parent can stand in for them
FROM concepts JOIN heights USING (concept) LEFT JOIN depths USING (concept) LEFT JOIN leaves USING (concept)
ORDER BY concept

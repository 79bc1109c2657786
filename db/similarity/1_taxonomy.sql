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
)
SELECT
    concept, pos,
    coalesce(min(level), 0) AS min_depth,  -- the fewest links to a root
    coalesce(max(level), 0) AS max_depth  -- and the most
FROM concepts LEFT JOIN levels USING (concept)
GROUP BY concept, pos
ORDER BY concept

-- Wu and Palmer: the depth of the deepest common ancestor against the concepts' own depths by way of it.
-- Of equally deep ancestors, NLTK takes the first concept itself, then the virtual root, then the first by name.
CREATE MACRO memory.wup(pairs) AS TABLE
WITH
placed AS MATERIALIZED (FROM memory.placed(pairs)),
deepest AS (
    SELECT a, b, ancestor, min_depth, max_depth + 1 AS depth
    FROM memory.common_ancestors('placed') JOIN memory.taxonomy ON concept = ancestor
    QUALIFY min_depth = max(min_depth) OVER (PARTITION BY a, b)
),
chosen AS MATERIALIZED (
    SELECT DISTINCT ON (a, b) deepest.*
    FROM deepest JOIN concepts ON concept = ancestor
    ORDER BY ancestor <> a, replace(lower(label), ' ', '_') || '.', ancestor
),
climbs AS MATERIALIZED (SELECT DISTINCT unnest([a, b]) AS a, ancestor AS b FROM chosen),
placed_climbs AS MATERIALIZED (FROM memory.placed('climbs')),
climbed AS MATERIALIZED (SELECT a, b, min(links) AS links FROM memory.common_ancestors('placed_climbs') GROUP BY a, b)
SELECT
    p.a, p.b,
    CASE
        WHEN has_root AND (ancestor IS NULL OR min_depth = 0 AND ancestor <> p.a) THEN 2 / (a_to_root + b_to_root + 2)
        ELSE 2 * depth / (x.links + y.links + 2 * depth)
    END AS score
FROM placed p
LEFT JOIN chosen USING (a, b)
LEFT JOIN climbed x ON x.a = p.a AND x.b = ancestor
LEFT JOIN climbed y ON y.a = p.b AND y.b = ancestor

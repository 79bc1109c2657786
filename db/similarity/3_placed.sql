-- The pairs with their parts of speech. Verbs have many roots, so they meet at a virtual one above them all,
-- which is `a_to_root` links from a: one more than its farthest ancestor is. Two nouns have no such root.
CREATE MACRO memory.placed(pairs) AS TABLE
WITH
rooted AS (
    SELECT a, b, x.pos AS a_pos, y.pos AS b_pos, x.pos || y.pos IN ('vv', 'nv', 'vn') AS has_root
    FROM query_table(pairs) LEFT JOIN memory.taxonomy x ON x.concept = a LEFT JOIN memory.taxonomy y ON y.concept = b
),
heights AS (
    SELECT concept, max(depth) + 1 AS height
    FROM ancestors WHERE concept IN (SELECT unnest([a, b]) FROM rooted WHERE has_root)
    GROUP BY concept
)
SELECT rooted.*, if(has_root, x.height, NULL) AS a_to_root, if(has_root, y.height, NULL) AS b_to_root
FROM rooted LEFT JOIN heights x ON x.concept = a LEFT JOIN heights y ON y.concept = b

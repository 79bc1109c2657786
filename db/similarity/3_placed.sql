-- The pairs with their places in the hierarchy. Verbs have many roots, so they meet at a virtual one above them
-- all, which is `a_to_root` links from a. Two nouns have no such root.
-- Here and below, `pairs` names a table of distinct rows (a, b), and a measure gives a row for each.
CREATE MACRO memory.placed(pairs) AS TABLE
SELECT
    a, b, x.pos AS a_pos, y.pos AS b_pos, x.via AS a_via, y.via AS b_via,
    x.pos || y.pos IN ('vv', 'nv', 'vn') AS has_root,
    if(has_root, x.height + 1, NULL) AS a_to_root, if(has_root, y.height + 1, NULL) AS b_to_root
FROM query_table(pairs) LEFT JOIN memory.taxonomy x ON x.concept = a LEFT JOIN memory.taxonomy y ON y.concept = b

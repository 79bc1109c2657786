-- The information content of both concepts, null where one was never seen, and the most that they share.
-- `counts` is a source of information content, or null for the default. Only two nouns or two verbs compare.
CREATE MACRO memory.contents(pairs, counts) AS TABLE
WITH
seen AS MATERIALIZED (
    SELECT concept, ic FROM information_content WHERE ic IS NOT NULL AND coalesce(source = counts, preferred)
),
shared AS (
    SELECT a, b, max(ic) AS ic FROM memory.common_ancestors(pairs) JOIN seen ON concept = ancestor GROUP BY a, b
)
SELECT a, b, x.ic AS a_ic, y.ic AS b_ic, if(p.pos || q.pos IN ('nn', 'vv'), coalesce(shared.ic, 0), NULL) AS shared_ic
FROM query_table(pairs)
LEFT JOIN shared USING (a, b)
LEFT JOIN seen x ON x.concept = a
LEFT JOIN seen y ON y.concept = b
LEFT JOIN memory.taxonomy p ON p.concept = a
LEFT JOIN memory.taxonomy q ON q.concept = b

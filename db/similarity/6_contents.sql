-- The information content of both concepts, null where one was never seen, and the most that they share.
-- `counts` is a source of information content, or null for the default. Only two nouns or two verbs compare.
CREATE MACRO memory.contents(pairs, counts) AS TABLE
WITH
placed AS MATERIALIZED (FROM memory.placed(pairs)),
seen AS MATERIALIZED (
    SELECT concept, ic FROM information_content WHERE count > 0 AND coalesce(source = counts, preferred)
),
shared AS (
    SELECT a, b, max(ic) AS ic FROM memory.common_ancestors('placed') JOIN seen ON concept = ancestor GROUP BY a, b
)
SELECT a, b, x.ic AS a_ic, y.ic AS b_ic, if(a_pos || b_pos IN ('nn', 'vv'), coalesce(shared.ic, 0), NULL) AS shared_ic
FROM placed
LEFT JOIN shared USING (a, b)
LEFT JOIN seen x ON x.concept = a
LEFT JOIN seen y ON y.concept = b

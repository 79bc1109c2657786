-- Weigh the edges that no other measure takes by Lesk: the sum over terms of one sense's count times the other's,
-- as a share of $cap. The other node's sense brings the bags of its `related` concepts.
INSERT INTO edges
WITH pairs AS MATERIALIZED (
    SELECT node, other, (row_number() OVER ())::INTEGER AS pair FROM node_pairs WHERE NOT list_contains($elsewhere, pos)
),
own AS (
    SELECT node, slot, hash(kind, term) AS term, n::BIGINT AS n FROM nodes JOIN bags USING (concept)
),
-- One packed key for a node and a term keeps the planner from joining on the term first, which is six times as slow.
asked AS (
    SELECT pair, slot, xor(other, term) AS node_term, n FROM pairs JOIN own USING (node)
),
context AS (
    SELECT slot AS other_slot, xor(node, hash(kind, term)) AS node_term, sum(n)::BIGINT AS n
    FROM nodes JOIN related ON origin = nodes.concept JOIN bags ON bags.concept = related.concept
    WHERE node IN (SELECT other FROM pairs)
    GROUP BY ALL
),
products AS (
    SELECT pair, slot, least(sum(asked.n * context.n), $cap)::BIGINT AS product
    FROM asked JOIN context USING (node_term)
    GROUP BY pair, slot, other_slot
),
weights AS (
    SELECT pair, slot, 1e6 * sum(product) / $cap AS total, 1e6 * max(product) / $cap AS highest
    FROM products
    GROUP BY pair, slot
)
SELECT 'lesk', node, other, slot, total, highest FROM weights JOIN pairs USING (pair)

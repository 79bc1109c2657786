-- Weigh edges by Lesk: the sum over terms of one sense's count times the other's, as a share of $cap.
-- The other node's sense brings the bags of its `related` concepts.
INSERT INTO edges
WITH pairs AS MATERIALIZED (
    SELECT node, other, (row_number() OVER ())::INTEGER AS pair FROM node_pairs WHERE NOT list_contains($elsewhere, pos)
),
own AS MATERIALIZED (
    SELECT node, slot, hash(kind, term) AS term, sum(n)::INTEGER AS n
    FROM nodes JOIN bags USING (concept)
    WHERE node IN (SELECT node FROM pairs)
    GROUP BY ALL
),
context AS MATERIALIZED (
    SELECT node AS other, slot AS other_slot, hash(kind, term) AS term, sum(n)::INTEGER AS n
    FROM nodes JOIN related ON origin = nodes.concept JOIN bags ON bags.concept = related.concept
    WHERE node IN (SELECT other FROM pairs)
    GROUP BY ALL
),
products AS (
    SELECT pair, slot, least(sum(own.n::BIGINT * context.n), $cap)::BIGINT AS product
    FROM pairs JOIN own USING (node) JOIN context USING (other, term)
    GROUP BY pair, slot, other_slot
)
SELECT 'lesk', node, other, slot, total, highest
FROM (SELECT pair, slot, 1e6 * sum(product) / $cap AS total, 1e6 * max(product) / $cap AS highest FROM products GROUP BY ALL)
JOIN pairs USING (pair)

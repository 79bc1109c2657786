-- Weigh the edges within the parts of speech $pos by JCN or LCH, with $low to $high mapped onto 0 to 1.
INSERT INTO edges
WITH sense_pairs AS MATERIALIZED (
    SELECT pairs.node, other, x.slot, least(x.concept, y.concept) AS a, greatest(x.concept, y.concept) AS b
    FROM node_pairs pairs JOIN nodes x USING (node) JOIN nodes y ON y.node = other
    WHERE list_contains($pos, pairs.pos)
),
jcn_pairs AS MATERIALIZED (SELECT DISTINCT a, b FROM sense_pairs WHERE $measure = 'jcn'),
lch_pairs AS MATERIALIZED (SELECT DISTINCT a, b FROM sense_pairs WHERE $measure = 'lch'),
weights AS (
    SELECT a, b, (1e6 * (least(score, $high) - $low) / ($high - $low))::BIGINT AS weight
    FROM (FROM memory.jcn('jcn_pairs', $counts) UNION ALL FROM memory.lch('lch_pairs'))
    WHERE score > $low
)
SELECT $measure, node, other, slot, sum(weight), max(weight)
FROM sense_pairs JOIN weights USING (a, b)
GROUP BY node, other, slot

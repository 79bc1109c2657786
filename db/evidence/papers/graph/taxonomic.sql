-- Weigh the edges of `sense_pairs` by the `similarities` of their concepts, with $low to $high mapped onto 0 to 1.
INSERT INTO edges
WITH weights AS (
    SELECT a, b, (1e6 * (least(score, $high) - $low) / ($high - $low))::BIGINT AS weight FROM similarities
)
SELECT $measure, node, other, slot, sum(weight), max(weight)
FROM sense_pairs JOIN weights USING (a, b)
GROUP BY node, other, slot

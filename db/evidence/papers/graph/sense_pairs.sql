-- Each pair of senses of two joined nodes within the parts of speech $pos.
CREATE OR REPLACE TEMP TABLE sense_pairs AS
SELECT pairs.node, other, x.slot, least(x.concept, y.concept) AS a, greatest(x.concept, y.concept) AS b
FROM node_pairs pairs JOIN nodes x USING (node) JOIN nodes y ON y.node = other
WHERE list_contains($pos, pairs.pos)

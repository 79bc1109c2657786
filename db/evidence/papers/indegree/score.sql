-- A candidate's in-degree by one measure: the sum of its edges. `words` are the five tokens that give the most.
SELECT token, slot, sum(total) / 1e6 AS score, arg_min(other_token, (-total, other_token), 5) AS words
FROM near JOIN edges USING (node, other)
WHERE measure = $measure
GROUP BY token, slot

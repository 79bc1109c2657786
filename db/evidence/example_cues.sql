-- The words on either side of the token that also stand there in the sense's examples.
SELECT token, slot, sum(weight)::BIGINT / 100 AS neighbours, list(neighbour ORDER BY neighbour) FILTER (neighbour != '.') AS words
FROM (
    SELECT token, xor(word::UBIGINT, unnest([hash('before', before), hash('after', after)])) AS word_cue, unnest([before, after]) AS neighbour
    FROM {ambiguous:inline}
)
JOIN (SELECT xor(word::UBIGINT, cue) AS word_cue, slot, weight FROM {choices} JOIN {glosses.example_cues} USING (concept)) USING (word_cue)
GROUP BY token, slot

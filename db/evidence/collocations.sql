-- The cues around the token that were also seen around the sense in tagged text.
SELECT
    token, slot, sum(weight)::BIGINT / 100 AS cues, sqrt(cues) AS root_of_cues,
    max_by(neighbour, (weight, cue), 3) FILTER (neighbour != '.') AS words
FROM {collocation_cues:inline} c
JOIN (SELECT xor(word, cue) AS word_cue, slot, weight FROM {choices} JOIN {usages.collocations} USING (key_hash, concept))
    ON word_cue = xor(word, cue)
GROUP BY token, slot

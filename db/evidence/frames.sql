-- How well what stands around a verb suits the sentence frames of each sense.
SELECT token, slot, sum(weight)::BIGINT / 100 AS fit
FROM (SELECT token, word, hash(cue) AS cue FROM {verb_cues:inline})
JOIN {choices} USING (word)
JOIN {words.frame_fit} ON framed_cue = xor(cue, frame_set::UBIGINT)
WHERE frame_set IS NOT NULL
GROUP BY token, slot

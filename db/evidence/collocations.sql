-- The cues around the token that were also seen around the sense in tagged text.
SELECT token, slot, sum(weight)::BIGINT / 100 AS cues, max_by(cue, (weight, cue), 3) AS words
FROM collocation_cues
JOIN (SELECT word, slot, cue, weight FROM choices JOIN collocations USING (key, concept)) USING (word, cue)
GROUP BY token, slot

-- How well what stands around a verb suits the sentence frames of each sense.
SELECT token, slot, sum(weight)::BIGINT / 100 AS fit
FROM verb_cues JOIN choices USING (word) JOIN frame_fit USING (cue, frame_set)
GROUP BY token, slot

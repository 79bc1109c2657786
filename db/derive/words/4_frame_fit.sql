-- How well each set of sentence frames suits each cue around a verb. `frame_cues` ships with lexdb.
CREATE TABLE frame_fit AS
SELECT xor(hash(cue), frame_set::UBIGINT) AS framed_cue, sum(weight)::INTEGER AS weight
FROM (SELECT frame_set, unnest(frames) AS frame FROM frame_sets) JOIN frame_cues USING (frame)
GROUP BY ALL
ORDER BY ALL

-- What the cues around the token say for and against each sense, by the weights that ship with lexdb.
WITH cues AS (
    SELECT token, word, hash(key_hash, unnest([
        hash('form', form), hash('before', before), hash('after', after),
        hash('two_before', two_before), hash('two_after', two_after),
        hash('key_before', key_before), hash('key_after', key_after),
        hash('class_before', class_before), hash('classes_after', classes_after)
    ])) AS word_cue, unnest([form, before, after, two_before, two_after, key_before, key_after]) AS neighbour
    FROM {collocates:inline} JOIN (SELECT DISTINCT word, key_hash FROM {choices}) USING (word)
)
SELECT
    token, slot, sum(weight)::BIGINT / 16 AS cues,
    max_by(neighbour, (weight, word_cue), 3) FILTER (neighbour != '.' AND weight > 0) AS words
FROM {shipped.collocations} JOIN cues USING (word_cue)
-- Under one key for both, the planner cannot join the senses to every cue first, which takes thrice as long.
JOIN (SELECT xor(concept, word::BIGINT << 32) AS sense, slot FROM {choices}) ON sense = xor(concept, word::BIGINT << 32)
GROUP BY token, slot

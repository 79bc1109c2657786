-- The words on either side of the token that also stand there in the sense's examples.
WITH cues AS (
    SELECT token, word, unnest(['before ' || before, 'after ' || after]) AS cue, unnest([before, after]) AS neighbour
    FROM ambiguous
)
SELECT token, slot, sum(weight)::BIGINT / 100 AS neighbours, list(neighbour ORDER BY cue DESC) AS words
FROM cues JOIN (SELECT word, slot, cue, weight FROM choices JOIN example_cues USING (concept)) USING (word, cue)
GROUP BY token, slot

-- For each sense and each cue seen around it, how much commoner the cue is there than in general.
CREATE TABLE collocations AS
WITH uses AS (
    SELECT spelling, word AS concept, count(*) AS uses FROM ambiguous GROUP BY ALL
),
cues AS (
    SELECT cue, count(*) / (SELECT count(*) FROM ambiguous) AS chance FROM collocation_cues GROUP BY cue
)
SELECT spelling, concept, cue, (100 * ln(1 + n / ((uses + 2) * chance + 0.1)))::SMALLINT AS weight
FROM (SELECT spelling, word AS concept, cue, count(*) AS n FROM collocation_cues GROUP BY ALL)
JOIN uses USING (spelling, concept)
JOIN cues USING (cue)
ORDER BY concept, spelling, cue

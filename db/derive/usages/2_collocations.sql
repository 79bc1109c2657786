-- For each sense and each cue seen around it, how much commoner the cue is there than in general.
CREATE TABLE collocations AS
WITH uses AS (
    SELECT key_hash, word AS concept, count(*) AS uses FROM {ambiguous:inline} GROUP BY ALL
),
cues AS (
    SELECT cue, count(*) / (SELECT count(*) FROM {ambiguous:inline}) AS chance FROM {collocation_cues:inline} GROUP BY cue
)
SELECT key_hash, concept, cue, (100 * ln(1 + n / ((uses + 2) * chance + 0.1)))::SMALLINT AS weight
FROM (SELECT key_hash, word AS concept, cue, count(*) AS n FROM {collocation_cues:inline} GROUP BY ALL)
JOIN uses USING (key_hash, concept)
JOIN cues USING (cue)
ORDER BY concept, key_hash, cue

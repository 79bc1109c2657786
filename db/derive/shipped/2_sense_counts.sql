-- How often each sense was used. A new one has not been counted, so it gets what is usual at its rank.
CREATE TABLE sense_counts AS
FROM (
    SELECT
        key_hash, concept,
        if(new, sum(uses) OVER (PARTITION BY key, pos) / (2 * merged_rank ** 2), uses)::INTEGER AS uses
    FROM words LEFT JOIN shipped_counts USING (key, concept)
)
WHERE uses > 0
ORDER BY concept, key_hash

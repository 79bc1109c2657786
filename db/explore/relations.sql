-- The relations that any wordnet gives each of the $concepts. Those between words have `source_key`.
-- Some wordnets state the taxonomy and wholes and parts in one direction only, so those are read in both.
WITH
wanted AS (SELECT unnest(from_json($concepts, '["BIGINT"]')) AS concept),
between_concepts AS (
    SELECT source, type, target FROM relations WHERE source IN (FROM wanted)
    UNION
    SELECT
        target,
        CASE
            WHEN type LIKE '%hypernym' THEN replace(type, 'hypernym', 'hyponym')
            WHEN type LIKE '%hyponym' THEN replace(type, 'hyponym', 'hypernym')
            WHEN type LIKE 'mero%' THEN replace(type, 'mero', 'holo')
            WHEN type LIKE 'holo%' THEN replace(type, 'holo', 'mero')
        END,
        source
    FROM relations WHERE target IN (FROM wanted)
)
SELECT source, type, target, NULL AS lexicon, NULL AS source_key, NULL AS target_key
FROM between_concepts WHERE type IS NOT NULL
UNION ALL
SELECT source, type, target, lexicon, source_key, target_key FROM sense_relations WHERE source IN (FROM wanted)
ORDER BY source, type NOT LIKE '%hypernym', type, target, target_key, lexicon

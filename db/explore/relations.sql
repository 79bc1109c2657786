-- The relations that the wordnets of a $lineage give each concept. Those between words have a `source_key`.
-- Some wordnets state the taxonomy and wholes and parts in one direction only, so those are read in both.
WITH linked AS (
    SELECT lexicon, source, type, target, '' AS source_key, '' AS target_key
    FROM aligned.relations WHERE source {is_asked}
    UNION ALL
    SELECT
        lexicon, target,
        CASE
            WHEN type LIKE '%hypernym' THEN replace(type, 'hypernym', 'hyponym')
            WHEN type LIKE '%hyponym' THEN replace(type, 'hyponym', 'hypernym')
            WHEN type LIKE 'mero%' THEN replace(type, 'mero', 'holo')
            WHEN type LIKE 'holo%' THEN replace(type, 'holo', 'mero')
        END,
        source, '', ''
    FROM aligned.relations WHERE target {is_asked}
    UNION ALL
    SELECT lexicon, source, type, target, source_key, coalesce(target_key, '')
    FROM aligned.sense_relations WHERE source {is_asked}
)
SELECT source, list_position($lineage::VARCHAR[], linked.lexicon) AS place, type, target, source_key, target_key
FROM linked
ANTI JOIN overruled ON overruled.lexicon = linked.lexicon
    AND lower = CASE WHEN type LIKE '%hypernym' THEN source WHEN type LIKE '%hyponym' THEN target END
    AND upper = if(type LIKE '%hypernym', target, source)
WHERE list_contains($lineage::VARCHAR[], linked.lexicon) AND type IS NOT NULL
    AND (source <> target OR type NOT LIKE '%hyp%nym') AND target IN (SELECT concept FROM aligned.concepts)

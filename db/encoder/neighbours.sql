-- The concepts one relation apart, both ways round, by the wordnets in $lexicons.
WITH stated AS (
    SELECT source, target
    FROM (SELECT lexicon, source, target FROM relations UNION ALL SELECT lexicon, source, target FROM sense_relations)
    WHERE source != target AND lexicon IN $lexicons
)
SELECT source AS concept, target AS other FROM stated
UNION
SELECT target, source FROM stated
ORDER BY ALL

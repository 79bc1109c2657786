-- The concepts one relation apart, both ways round, by the language's own wordnets.
CREATE TABLE links AS
WITH stated AS (
    SELECT source, target
    FROM (SELECT lexicon, source, target FROM relations UNION ALL SELECT lexicon, source, target FROM sense_relations)
    WHERE source != target AND lexicon IN (SELECT lexicon FROM lexicons WHERE lang = getvariable('lang'))
)
SELECT source AS concept, target AS other FROM stated
UNION
SELECT target, source FROM stated
ORDER BY concept

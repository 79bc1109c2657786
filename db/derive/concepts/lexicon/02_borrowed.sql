-- The ids that a lexicon uses and another in its scope defines.
CREATE TEMP TABLE borrowed AS
WITH
others AS (FROM scope SEMI JOIN changed USING (lexicon) WHERE visible <> lexicon),
used AS (
    SELECT DISTINCT source AS lexicon, unnest(ids) AS id
    FROM (
        SELECT source, [synset, entry] AS ids FROM stored.senses
        UNION ALL SELECT source, [entry] FROM stored.forms
        UNION ALL SELECT source, [synset] FROM stored.glosses
        UNION ALL SELECT source, [synset, sense] FROM stored.examples
        UNION ALL SELECT source, [synset, target] FROM stored.relations
        UNION ALL SELECT source, [sense, target] FROM stored.sense_relations
    )
    WHERE source IN (SELECT lexicon FROM others)
),
defined AS (
    SELECT source AS owner, synset AS id FROM stored.synsets
    UNION ALL SELECT source, sense FROM stored.senses
    UNION ALL SELECT source, entry FROM stored.senses WHERE lemma IS NOT NULL
)
SELECT used.lexicon, id, min(owner) AS owner
FROM used JOIN defined USING (id)
SEMI JOIN scope ON scope.lexicon = used.lexicon AND visible = owner
GROUP BY used.lexicon, id
HAVING NOT bool_or(owner = used.lexicon)

-- The ids that a WN-LMF lexicon uses and another in its scope defines. It names them as the views do.
CREATE TABLE borrowed AS
WITH
others AS (FROM scope SEMI JOIN (FROM changed WHERE format = 'wn-lmf') USING (lexicon) WHERE visible <> lexicon),
used AS (
    SELECT DISTINCT source AS lexicon, unnest(ids) AS id
    FROM (
        SELECT source, [synset, entry] AS ids FROM stored.senses
        UNION ALL SELECT source, [entry] FROM stored.forms
        UNION ALL SELECT source, [entry] FROM stored.details
        UNION ALL SELECT source, [synset] FROM stored.glosses
        UNION ALL SELECT source, [synset, sense] FROM stored.examples
        UNION ALL SELECT source, [synset, target] FROM stored.relations
        UNION ALL SELECT source, [sense, target] FROM stored.sense_relations
    )
    WHERE source IN (SELECT lexicon FROM others)
),
defined AS (
    SELECT source AS owner, if(format = 'wn-lmf', id, source || '-' || id) AS id
    FROM (
        SELECT source, synset AS id FROM stored.synsets WHERE external IS NOT TRUE
        UNION ALL SELECT source, sense FROM stored.senses WHERE synset IS NOT NULL
        UNION ALL SELECT source, entry FROM stored.senses WHERE lemma IS NOT NULL
        UNION ALL SELECT source, entry FROM stored.entries WHERE lemma IS NOT NULL
    )
    JOIN stored.sources USING (source)
    WHERE source IN (SELECT unnest([lexicon, visible]) FROM others)
)
SELECT used.lexicon, id, min(owner) AS owner
FROM used JOIN defined USING (id)
SEMI JOIN scope ON scope.lexicon = used.lexicon AND visible = owner
GROUP BY used.lexicon, id
HAVING NOT bool_or(owner = used.lexicon)

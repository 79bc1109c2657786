-- The lexicons to redo: new, removed, or with another fingerprint of all that their rows depend on.
CREATE TABLE changed AS
WITH
keyed AS (SELECT DISTINCT source FROM stored.senses WHERE sense_key IS NOT NULL),
unaligned AS (SELECT DISTINCT source FROM stored.synsets WHERE ili IS NULL AND external IS NOT TRUE),
aligners AS (
    SELECT source, checksum FROM stored.sources
    WHERE kind = 'ili'
       OR source IN (FROM keyed) AND source IN (SELECT source FROM stored.synsets WHERE ili IS NOT NULL)
),
own AS (
    SELECT source, concat(
        source, lang, checksum, attributes,
        CASE WHEN source IN (FROM keyed) AND source IN (FROM unaligned) OR format = 'visdic'
        THEN (SELECT string_agg(source || checksum, '' ORDER BY source) FROM aligners) END
    ) AS inputs
    FROM stored.sources
),
wanted AS (
    SELECT lexicon, md5(concat($recipe, lexicon, string_agg(inputs, '' ORDER BY visible))) AS fingerprint
    FROM scope JOIN own ON source = visible
    GROUP BY lexicon
)
SELECT
    lexicon, wanted.fingerprint, lang, format,
    -- WN-LMF's ids name their lexicon. Offsets do not.
    if(format = 'wn-lmf', '', lexicon || '-') AS prefix
FROM wanted
FULL JOIN aligned.lexicons built USING (lexicon)
LEFT JOIN stored.sources ON source = lexicon
WHERE wanted.fingerprint IS DISTINCT FROM built.fingerprint

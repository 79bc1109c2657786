-- An ILI for synsets that state none. An ILI map gives it if the map fits the lexicon's offsets, or is named
-- after the version that they state. Else the synset's sense keys vote, through the wordnets that state ILIs,
-- and its first word breaks a tie.
CREATE TABLE inferred AS
WITH
unaligned AS (
    SELECT source, synset, format, attributes FROM stored.synsets JOIN changed ON lexicon = source
    WHERE ili IS NULL AND concept IS NULL
),
offsets AS (
    SELECT source, synset, synset AS "offset", NULL AS version FROM unaligned WHERE format IN ('wndb', 'wn-lmf')
    UNION ALL
    SELECT source, synset, attributes ->> 'offset', attributes ->> 'version' FROM unaligned WHERE format = 'visdic'
),
mapped AS (
    SELECT
        o.source, o.synset, version, map.source AS map, arg_min(ili, (-coalesce(confidence, 1), ili)) AS ili,
        count(*) OVER (PARTITION BY o.source, version, map.source) AS hits
    FROM offsets o JOIN stored.ilis map ON map.synset = "offset"
    GROUP BY o.source, o.synset, version, map.source
),
by_map AS (
    SELECT m.source, synset, first(ili ORDER BY hits DESC, map) AS ili
    FROM mapped m
    JOIN (SELECT source, version, count("offset") AS synsets FROM offsets GROUP BY ALL) every
        ON every.source = m.source AND every.version IS NOT DISTINCT FROM m.version
    WHERE hits >= 0.99 * synsets OR ends_with(replace(map, '.', ''), m.version)
    GROUP BY m.source, synset
),
voters AS (
    SELECT source, synset, sense_key, min(senses.rowid) AS place
    FROM stored.senses SEMI JOIN unaligned USING (source, synset)
    WHERE sense_key IS NOT NULL
    GROUP BY source, synset, sense_key
),
keyed AS MATERIALIZED (
    SELECT source, synset, sense_key FROM stored.senses SEMI JOIN voters USING (sense_key) WHERE sense_key IS NOT NULL
),
known AS (
    SELECT sense_key, arg_min(ili, (source <> 'wordnet', source, ili)) AS ili
    FROM keyed JOIN (FROM stored.synsets WHERE source IN (SELECT source FROM keyed)) USING (source, synset)
    WHERE ili IS NOT NULL
    GROUP BY sense_key
),
by_key AS (
    SELECT source, synset, arg_min(ili, (-votes, place)) AS ili
    FROM (
        SELECT source, synset, ili, count(*) AS votes, min(place) AS place
        FROM voters JOIN known USING (sense_key) GROUP BY source, synset, ili
    )
    GROUP BY source, synset
)
SELECT source, synset, coalesce(by_map.ili, by_key.ili) AS ili FROM by_map FULL JOIN by_key USING (source, synset)

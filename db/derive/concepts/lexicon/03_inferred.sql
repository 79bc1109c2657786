-- An ILI for synsets that state none. An ILI map gives it if the map fits the lexicon's offsets. Else the
-- synset's sense keys vote, through the wordnets that state ILIs, and its first word breaks a tie.
CREATE TEMP TABLE inferred AS
WITH
unaligned AS (SELECT source, synset FROM stored.synsets SEMI JOIN changed ON lexicon = source WHERE ili IS NULL),
mapped AS (
    SELECT u.source, synset, map.source AS map, ili, count(*) OVER (PARTITION BY u.source, map.source) AS hits
    FROM unaligned u JOIN stored.ilis map USING (synset)
),
by_map AS (
    SELECT source, synset, first(ili ORDER BY hits DESC, map, ili) AS ili
    FROM mapped JOIN (SELECT source, count(*) AS synsets FROM unaligned GROUP BY source) USING (source)
    WHERE hits >= 0.99 * synsets
    GROUP BY source, synset
),
voters AS (
    SELECT source, synset, sense_key, min(senses.rowid) AS place
    FROM stored.senses SEMI JOIN unaligned USING (source, synset)
    WHERE sense_key IS NOT NULL
    GROUP BY source, synset, sense_key
),
known AS (
    SELECT sense_key, arg_min(ili, (source <> 'wordnet', source, ili)) AS ili
    FROM (FROM stored.senses SEMI JOIN voters USING (sense_key)) JOIN stored.synsets USING (source, synset)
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

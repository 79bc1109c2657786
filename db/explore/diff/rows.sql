-- Each change, with its concept and any target by a name that lookup takes.
WITH named AS (
    SELECT concept, pos, label, coalesce(pwn30, ili, synset) AS name
    FROM concepts JOIN (
        SELECT concept, min(synset) AS synset FROM synsets
        WHERE concept IN (SELECT unnest([concept, target]) FROM changes) GROUP BY concept
    ) USING (concept)
),
described AS (
    SELECT changes.*, ' ' || coalesce(name, 'i' || target) || coalesce(' (' || label || ')', '') AS ending
    FROM changes LEFT JOIN named ON named.concept = target
)
SELECT
    change, kind::VARCHAR AS kind, concept, name AS synset, pos, label,
    old || coalesce(ending, '') AS old, new || coalesce(ending, '') AS new
FROM described LEFT JOIN named USING (concept)
ORDER BY concept, described.kind, change DESC, old, new

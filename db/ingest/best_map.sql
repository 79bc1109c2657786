-- The ILI map that has the most of `offsets`, with its likeliest ILI for each.
WITH found AS (
    SELECT source, synset, arg_min(ili, (-coalesce(confidence, 1), ili)) AS ili
    FROM stored.ilis SEMI JOIN offsets USING (synset)
    GROUP BY source, synset
)
FROM found WHERE source = (SELECT source FROM found GROUP BY source ORDER BY count(*) DESC, source DESC LIMIT 1)

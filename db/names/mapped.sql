-- The concept that each ILI map gives an offset, and how sure it is.
SELECT synset, -coalesce(confidence, 1) AS doubt, source, ili::BIGINT
FROM stored.ilis WHERE synset {is_asked} AND ili IS NOT NULL

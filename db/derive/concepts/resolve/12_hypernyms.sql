-- The upward links, each with a line that states it. Some wordnets state only the downward direction.
INSERT INTO aligned.hypernyms
SELECT
    lexicon, if(up, source, target) AS lower, if(up, target, source) AS upper,
    arg_max(id, (up, -place)), arg_max(line, (up, -place))
FROM (SELECT *, type LIKE '%hypernym' AS up FROM own_relations WHERE NOT of_sense)
WHERE problem IS NULL AND type IN ('hypernym', 'instance_hypernym', 'hyponym', 'instance_hyponym')
  -- Two synsets of one concept make no link.
  AND (source <> target OR id = target_id)
GROUP BY lexicon, lower, upper
ORDER BY lexicon, lower, upper

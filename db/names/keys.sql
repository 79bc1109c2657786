-- The concept of each sense key. Where wordnets disagree, WordNet 3.0 decides.
WITH asked AS (SELECT unnest(from_json($rows, '[{"name": "VARCHAR", "sense_key": "VARCHAR"}]'), recursive := true))
SELECT name, [arg_min(concept, (lexicon <> 'wordnet', lexicon, concept))]
FROM asked JOIN aligned.senses USING (sense_key)
GROUP BY name

-- A synset's id and the part of speech of each concept in a JSON array, if a loaded wordnet has a word for it.
SELECT concept, min(synset), min(pos)
FROM aligned.senses
WHERE concept IN (SELECT unnest(from_json(?, '["BIGINT"]')))
GROUP BY concept

-- The senses of each English word, which names such as dog.n.01 count.
SELECT key, NOT ordered, lexicon, pos, rank, concept, coalesce(contains(sense_key, '%5'), false) AS satellite
FROM aligned.senses
WHERE lang = 'en' AND key {is_asked}

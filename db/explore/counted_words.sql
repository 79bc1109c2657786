-- The `words` with how often their wordnet says that tagged text has each sense.
SELECT words.* EXCLUDE member, coalesce(count, 0) AS count
FROM words
LEFT JOIN (SELECT key, lexicon, concept, member, synset, count FROM aligned.senses WHERE lang = $lang AND count > 0)
    USING (key, lexicon, concept, member, synset)

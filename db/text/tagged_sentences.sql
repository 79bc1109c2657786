-- The text of each sentence of the sense-tagged corpora that were ingested, by source.
SELECT source, string_agg(text, ' ' ORDER BY position)
FROM tagged_words
WHERE lang = $lang
GROUP BY source, doc, sentence
ORDER BY source

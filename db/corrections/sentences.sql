-- Each ingested sentence that has corrections: its words, and their concepts. 0 says that no sense fits.
-- Later sources come later.
SELECT list(tokens.text ORDER BY position), list(CASE WHEN senses = [] THEN 0 ELSE concept END ORDER BY position)
FROM stored.sources
JOIN stored.tokens USING (source)
JOIN analysed.tagged_words USING (source, sentence, position)
WHERE format = 'corrections' AND lang = $lang
GROUP BY sources.rowid, sentence
ORDER BY sources.rowid, sentence

-- The words of a corpus that none of the chosen wordnets has, commonest first.
SELECT DISTINCT lang, key AS word, pos, count FROM corpus_words WHERE NOT in_any ORDER BY count DESC, lang, word, pos

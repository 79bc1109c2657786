-- The languages that have vectors and a wordnet, with a fingerprint of both.
SELECT lang, md5(concat(wordnets, string_agg(source || fingerprint ORDER BY source)))
FROM analysed.builds
JOIN (SELECT lang, string_agg(fingerprint ORDER BY lexicon) AS wordnets FROM lexicons GROUP BY lang) USING (lang)
WHERE kind IN ('vectors', 'text')
GROUP BY lang, wordnets

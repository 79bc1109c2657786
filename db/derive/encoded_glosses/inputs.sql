-- English glosses are encoded when an encoder is loaded. That takes minutes, so only their own wordnets count.
SELECT lexicons.lang, md5(string_agg(fingerprint || checksum ORDER BY lexicon, source))
FROM lexicons, sources
WHERE lexicons.lang = 'en' AND kind = 'encoder'
GROUP BY ALL

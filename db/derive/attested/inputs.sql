-- The languages that have a sense-tagged corpus and a wordnet. A corpus's fingerprint covers the wordnets.
SELECT lang, md5(string_agg(source || fingerprint ORDER BY source))
FROM analysed.builds
WHERE kind = 'tagged' AND lang IN (SELECT lang FROM lexicons)
GROUP BY lang

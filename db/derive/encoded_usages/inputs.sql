-- English tagged corpora are encoded when an encoder is loaded.
SELECT corpora.lang, md5(string_agg(corpora.fingerprint || checksum ORDER BY corpora.source, sources.source))
FROM analysed.builds corpora, sources
WHERE corpora.kind = 'tagged' AND corpora.lang = 'en' AND sources.kind = 'encoder'
GROUP BY ALL

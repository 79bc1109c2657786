-- English tagged corpora are encoded by a user's own model, which is one without a head.
SELECT corpora.lang, md5(string_agg(corpora.fingerprint || checksum ORDER BY corpora.source, sources.source))
FROM analysed.builds corpora, sources
WHERE corpora.kind = 'tagged' AND corpora.lang = 'en' AND sources.kind = 'encoder'
    AND NOT EXISTS (FROM stored.encoder_files WHERE name = 'head')
GROUP BY ALL

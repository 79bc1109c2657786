-- English examples are encoded by a user's own model, which is one without a head.
SELECT lexicons.lang, md5(string_agg(fingerprint || checksum ORDER BY lexicon, source))
FROM lexicons, sources
WHERE lexicons.lang = 'en' AND kind = 'encoder' AND NOT EXISTS (FROM stored.encoder_files WHERE name = 'head')
GROUP BY ALL

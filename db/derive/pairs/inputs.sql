-- Pairs of synsets and disambiguated glosses name English words.
SELECT builds.lang, md5(fingerprint || string_agg(checksum ORDER BY source))
FROM derived.builds, sources
WHERE stage = 'glosses' AND builds.lang = 'en' AND kind IN ('pairs', 'gloss-tags')
GROUP BY builds.lang, fingerprint

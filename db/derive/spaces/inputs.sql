-- Vector spaces are made for English, whose glosses can train one, and depend on every profile.
SELECT lang, md5(string_agg(fingerprint, ' ' ORDER BY stage))
FROM derived.builds
WHERE lang = 'en' AND stage IN ('glosses', 'usages', 'pairs')
GROUP BY lang

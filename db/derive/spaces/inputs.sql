-- Vector spaces are made for English, whose glosses can train one, and for any language that has word vectors.
WITH parts AS (
    SELECT lang, fingerprint FROM derived.builds WHERE stage IN ('glosses', 'usages', 'pairs')
    UNION ALL
    SELECT lang, checksum FROM sources WHERE kind = 'vectors'
)
SELECT lang, md5(string_agg(fingerprint ORDER BY fingerprint))
FROM parts
WHERE lang IN (SELECT lang FROM lexicons) AND (lang = 'en' OR lang IN (SELECT lang FROM sources WHERE kind = 'vectors'))
GROUP BY lang

-- The wordnets, without the paths that they were read from.
SELECT source, kind, format, lang, version, label, license, url, citation, NULL::VARCHAR AS origin, checksum
FROM sources WHERE kind = 'wordnet'

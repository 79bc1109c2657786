-- The concepts' vectors follow the encoder, the wordnets that it reads, and what it made of examples and tagged text.
-- An ancestor may come from any wordnet.
SELECT 'en' AS lang, md5(string_agg(part ORDER BY part))
FROM (
    SELECT checksum AS part FROM sources WHERE kind = 'encoder'
    UNION ALL SELECT fingerprint FROM lexicons
    UNION ALL SELECT fingerprint FROM derived.builds WHERE stage IN ('encoded_glosses', 'encoded_examples', 'encoded_usages')
)
HAVING EXISTS (FROM sources WHERE kind = 'encoder')

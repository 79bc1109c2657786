-- The English words of the JSON list $concepts, and their irregular forms.
WITH words AS (
    SELECT key FROM senses WHERE lang = 'en' AND concept IN (SELECT unnest(from_json($concepts, '["BIGINT"]')))
)
FROM words UNION SELECT form_key FROM forms WHERE lang = 'en' AND key IN (FROM words)

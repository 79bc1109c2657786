-- The encoder's vectors, blended along the relations.
SELECT lang, md5(string_agg(fingerprint ORDER BY stage))
FROM derived.builds
WHERE stage IN ('glosses', 'encoded_glosses', 'encoded_usages')
GROUP BY lang
HAVING bool_or(stage = 'encoded_glosses')

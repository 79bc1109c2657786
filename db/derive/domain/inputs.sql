-- A language's domain text, in the terms of its glosses.
SELECT lang, md5(any_value(glosses.fingerprint) || string_agg(texts.fingerprint ORDER BY source))
FROM analysed.builds texts JOIN derived.builds glosses USING (lang)
WHERE kind = 'text' AND stage = 'glosses'
GROUP BY lang

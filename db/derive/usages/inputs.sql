-- A language's tagged corpora, in the terms of its glosses.
SELECT lang, md5(any_value(glosses.fingerprint) || string_agg(corpora.fingerprint ORDER BY source))
FROM analysed.builds corpora JOIN derived.builds glosses USING (lang)
WHERE kind = 'tagged' AND stage = 'glosses'
GROUP BY lang

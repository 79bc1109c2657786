-- Only English is prepared. Each other language's lemmatiser would add a second or more to an ingest.
SELECT lang, md5(string_agg(fingerprint ORDER BY fingerprint)) FROM lexicons WHERE lang = 'en' GROUP BY lang

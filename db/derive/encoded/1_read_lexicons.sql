-- The wordnets whose glosses are encoded: the English ones or, for our multilingual encoder, all.
CREATE TEMP VIEW read_lexicons AS
SELECT lexicon
FROM lexicons
WHERE lang = 'en' OR EXISTS (FROM sources JOIN stored.encoder_files USING (source) WHERE name = 'head' AND sources.lang IS NULL)

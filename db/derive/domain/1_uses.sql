-- The content words of the domain text that the glosses know.
CREATE TEMP TABLE uses AS
SELECT hash(source, sentence, position // 32) AS span, position, key_hash, term, idf
FROM domain_words JOIN terms USING (key)
WHERE lang = getvariable('lang')

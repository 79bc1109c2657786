-- The words of vectors that have no parts of speech. They may be inflected: Python lists their `lemmas`.
CREATE TEMP TABLE vector_forms AS
SELECT DISTINCT key FROM word_vectors WHERE lang = getvariable('lang') AND pos IS NULL

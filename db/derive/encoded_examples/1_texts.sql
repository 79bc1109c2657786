-- The examples, to be split into the table `text_words`.
CREATE TEMP TABLE texts AS
SELECT (row_number() OVER () - 1)::INTEGER AS row, concept, text
FROM (SELECT DISTINCT concept, text FROM examples SEMI JOIN lexicons USING (lexicon, lang) WHERE lang = getvariable('lang'))

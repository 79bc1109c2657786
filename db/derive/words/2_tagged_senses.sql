-- The sense-tagged words of the ingested corpora.
CREATE TEMP VIEW tagged_senses AS
SELECT source, key, concept FROM tagged_words WHERE lang = getvariable('lang') AND concept IS NOT NULL

-- The words of every language that have several senses, as numbers.
CREATE TABLE polysemy AS
SELECT concept, hash(lang, key, pos) AS word, lang
FROM (SELECT DISTINCT concept, lang, key, pos FROM senses)
QUALIFY count(*) OVER (PARTITION BY lang, key, pos) > 1
ORDER BY concept

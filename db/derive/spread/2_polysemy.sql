-- The words of every language that have several senses, as numbers.
CREATE TABLE polysemy AS
WITH hashed AS MATERIALIZED (SELECT concept, hash(lang, key, pos) AS word, lang FROM senses)
SELECT DISTINCT concept, word, lang
FROM hashed
WHERE word IN (SELECT word FROM hashed GROUP BY word HAVING min(concept) < max(concept))
ORDER BY concept

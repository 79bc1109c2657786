-- The share of the loaded languages that have a word for each concept: common concepts are translated first.
CREATE TABLE spread AS
SELECT concept, (count(*) / (SELECT count(DISTINCT lang) FROM lexicons))::FLOAT AS share
FROM (SELECT DISTINCT concept, lang FROM senses)
GROUP BY concept
ORDER BY concept

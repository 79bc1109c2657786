-- How often each content lemma occurs in a concept's definitions and in its examples. Taking the highest
-- count of any wordnet makes a gloss that two of them share count once.
CREATE TABLE gloss_words AS
SELECT concept, key, max(definition)::SMALLINT AS definition, max(example)::SMALLINT AS example
FROM (
    SELECT concept, key, least(count_if(NOT is_example), 1000) AS definition, least(count_if(is_example), 1000) AS example
    FROM text_words JOIN texts USING (row)
    WHERE NOT stop
    GROUP BY concept, key, lexicon
)
GROUP BY ALL
ORDER BY concept

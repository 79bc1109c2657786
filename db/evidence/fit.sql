-- What says whether a target has any of its senses. Names, false multiwords and foreign words often have none.
WITH words AS (
    SELECT word, sum(count::INTEGER) AS uses, sum(count::INTEGER * capitalised::INTEGER) AS name_uses,
        bool_or(capitalised) AS named, bool_and(capitalised) AS only_named, count(*) AS senses
    FROM {choices} GROUP BY word
),
targets AS (
    -- At the start of a sentence the tagger has no capital to go by, but the wordnet's spelling tells.
    SELECT * REPLACE (is_name OR pos = 'n' AND only_named AND NOT lower_case AS is_name)
    FROM {surroundings} JOIN words USING (word)
    WHERE target
)
SELECT
    token,
    1 AS bias,
    ln(1 + uses) AS uses,
    ln(senses) AS senses,
    (is_name AND NOT named)::INTEGER AS name_as_common_word,
    (is_name AND NOT named)::INTEGER * ln(1 + uses) AS name_as_familiar_word,
    (is_name AND named)::INTEGER AS known_name,
    is_name::INTEGER * ln(1 + name_uses) AS familiar_name,
    (named AND NOT lower_case AND uses = 0)::INTEGER AS unseen_name,
    (only_named AND lower_case)::INTEGER AS common_word_as_name,
    (capital AND NOT named AND NOT is_name)::INTEGER AS stray_capital,
    (key LIKE '% %')::INTEGER AS multiword,
    (pos = '?')::INTEGER AS untagged
FROM targets

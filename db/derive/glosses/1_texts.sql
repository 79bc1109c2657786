-- The language's definitions and examples. Another language's wordnet speaks only for concepts that have none,
-- since its English glosses are usually copies.
CREATE TEMP TABLE texts AS
WITH said AS (
    SELECT *, lexicon IN (SELECT lexicon FROM lexicons WHERE lang = getvariable('lang')) AS native
    FROM (
        SELECT lexicon, lang, concept, text, false AS is_example FROM glosses
        UNION ALL
        SELECT lexicon, lang, concept, text, true FROM examples
    )
    WHERE lang = getvariable('lang')
)
SELECT (row_number() OVER () - 1)::INTEGER AS row, lexicon, concept, text, is_example
FROM said
WHERE native OR concept NOT IN (SELECT concept FROM said WHERE native AND NOT is_example)

-- The senses of each distinct content word of the batch. `slot` counts them from 0, the earliest first.
CREATE TEMP TABLE choices AS
WITH wanted AS (
    SELECT word, key, pos, any_value(text) AS text FROM tokens WHERE pos IS NOT NULL GROUP BY ALL
),
spellings AS (
    SELECT word, key, pos FROM wanted
    UNION ALL  -- with no tagger to tell, the written form may be a lemma too
    SELECT word, lower(text), pos FROM wanted WHERE pos = '?' AND lower(text) != key
),
own AS (
    SELECT spellings.word, senses.* REPLACE (CASE WHEN $lexicon IS NULL THEN merged_rank ELSE rank END AS rank)
    FROM spellings JOIN word_senses senses ON senses.key = spellings.key AND spellings.pos IN (senses.pos, '?')
    WHERE CASE WHEN $lexicon IS NULL THEN merged_rank IS NOT NULL ELSE senses.lexicon = $lexicon END
),
borrowed AS (
    -- Names and loan words that the language's wordnets lack. Other unknown words may be false friends.
    SELECT wanted.word, senses.* REPLACE (merged_rank AS rank)
    FROM wanted JOIN query_table($english) senses ON senses.key = wanted.key AND senses.pos = 'n'
    WHERE $borrow AND merged_rank IS NOT NULL AND wanted.word NOT IN (SELECT word FROM own)
        AND (wanted.pos = 'n' OR wanted.pos = '?' AND senses.capitalised AND text != lower(text))
),
found AS (
    FROM (FROM own UNION ALL FROM borrowed)
    QUALIFY row_number() OVER (PARTITION BY word, concept ORDER BY key, pos) = 1
)
SELECT
    row_number() OVER (ORDER BY word, rank, familiarity DESC, pos, key) - 1 AS choice,
    row_number() OVER (PARTITION BY word ORDER BY rank, familiarity DESC, pos, key) - 1 AS slot,
    *,
    CASE WHEN concept < 4294967296 THEN 'i' || concept END AS ili
FROM found
ORDER BY choice

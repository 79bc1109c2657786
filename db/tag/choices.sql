-- The senses of each distinct content word of the batch. `slot` counts them from 0, the earliest first.
CREATE TEMP TABLE choices AS
SELECT word, CASE WHEN $lexicon IS NULL THEN merged_rank ELSE rank END - 1 AS slot, senses.*
FROM (
    SELECT DISTINCT word, pos, unnest([spelling, if(rival_key IS NULL, NULL, hash(rival_key))]) AS spelling
    FROM tokens WHERE pos IS NOT NULL
) wanted
JOIN word_senses senses ON senses.spelling = wanted.spelling AND wanted.pos IN (senses.pos, '?')
WHERE CASE WHEN $lexicon IS NULL THEN merged_rank IS NOT NULL ELSE lexicon = $lexicon END
ORDER BY word, slot

-- The senses of each distinct content word of the batch. `slot` counts them from 0, the earliest first.
-- Where no tagger has told the part of speech, the written form may be a lemma too.
CREATE TEMP TABLE choices AS
SELECT word, CASE WHEN $lexicon IS NULL THEN merged_rank ELSE rank END - 1 AS slot, senses.*
FROM (
    SELECT DISTINCT word, pos, unnest([spelling, CASE WHEN pos = '?' THEN hash(lower(text)) END]) AS spelling
    FROM tokens WHERE pos IS NOT NULL
) wanted
JOIN word_senses senses ON senses.spelling = wanted.spelling AND wanted.pos IN (senses.pos, '?')
WHERE CASE WHEN $lexicon IS NULL THEN merged_rank IS NOT NULL ELSE lexicon = $lexicon END
ORDER BY word, slot

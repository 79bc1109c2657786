-- English senses for the names and loan words that a language's wordnets lack.
-- Other words that are spelled like English ones are too often false friends.
INSERT INTO choices
SELECT word, merged_rank - 1, senses.*
FROM (SELECT word, spelling, pos, bool_or(text != lower(text)) AS capital FROM tokens GROUP BY ALL) wanted
JOIN words_en.word_senses senses USING (spelling)
WHERE senses.pos = 'n' AND merged_rank IS NOT NULL AND word NOT IN (SELECT word FROM choices)
    AND (wanted.pos = 'n' OR wanted.pos = '?' AND capital AND capitalised)

-- Some familiar words of a language, each with its likeliest concept, to try an encoder on.
-- Wordnets write Hebrew and Arabic with vowel points, which running text lacks.
SELECT regexp_replace(lemma, '[\x{0591}-\x{05C7}\x{064B}-\x{0652}]', '', 'g'), concept
FROM query_table($senses)
WHERE merged_rank = 1
ORDER BY familiarity < 5, md5(concept || lemma)
LIMIT 100

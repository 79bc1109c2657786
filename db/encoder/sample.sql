-- Some familiar words of a language, each with its likeliest concept, to try an encoder on.
SELECT lemma, concept
FROM query_table($senses)
WHERE merged_rank = 1
ORDER BY familiarity < 5, md5(concept || lemma)
LIMIT 100

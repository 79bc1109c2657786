-- How like the word is to the sense's English words, and how likely those are to mean it.
SELECT
    choice,
    max(jaro_winkler_similarity(strip_accents(choices.key), english.key)) ** 4 AS likeness,
    max(1 / english.merged_rank) AS english_rank
FROM {choices} choices JOIN {words@en.word_senses} english USING (concept)
WHERE english.merged_rank IS NOT NULL
GROUP BY choice

-- The concepts of a language's wordnets, each with the wordnet that stands for it: $english if that has it.
SELECT concept, arg_min(lexicon, (lexicon IS DISTINCT FROM $english, lexicon))
FROM synsets
WHERE lang = $lang AND ($lexicon IS NULL OR lexicon = $lexicon) AND ($pos IS NULL OR pos = $pos)
GROUP BY concept
ORDER BY concept

-- The concepts of the wordnet $lexicon or, if that is null, of all, with their WordNet 3.0 offsets.
SELECT concept, concept::VARCHAR AS number, pwn30
FROM concepts
WHERE $lexicon IS NULL OR concept IN (SELECT concept FROM synsets WHERE lexicon = $lexicon)

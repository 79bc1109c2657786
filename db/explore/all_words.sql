-- The words of a language's wordnets, as they are looked up.
SELECT DISTINCT key
FROM senses
WHERE lang = $lang AND ($lexicon IS NULL OR lexicon = $lexicon) AND ($pos IS NULL OR pos = $pos)
ORDER BY key

-- The inflected and variant forms that a language's wordnets list, with the word that each belongs to.
SELECT DISTINCT pos, form_key, key
FROM forms
WHERE lang = $lang
ORDER BY ALL

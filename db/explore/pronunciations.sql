-- How the wordnets of $lang say that each word is pronounced.
SELECT key, rowid, lexicon, pos, text, variety, notation, phonemic, audio
FROM aligned.pronunciations
WHERE lang = $lang AND key {is_asked} AND form IS NULL

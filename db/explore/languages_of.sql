-- The languages that have a word.
SELECT DISTINCT lang FROM senses WHERE key = $key ORDER BY lang

-- What ships with lexdb is about English words and terms, so it follows the English wordnets.
SELECT lang, fingerprint FROM derived.builds WHERE stage = 'glosses' AND lang = 'en'

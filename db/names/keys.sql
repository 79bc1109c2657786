-- The concept of each sense key in each wordnet.
SELECT sense_key, lexicon, concept FROM aligned.senses WHERE sense_key {is_asked}

-- The senses of each concept in the wordnets of $lang.
SELECT
    concept, lexicon, member, lemma, key, pos, synset, pwn30, sense_key, rank, count, nullif(frames, []) AS frames
FROM aligned.senses
WHERE lang = $lang AND concept {is_asked}

-- All the senses of a language, or of one of its wordnets, by word and then in order. The engine keeps them in memory.
SELECT
    key, pos, concept, count, familiarity, member, synonyms, capitalised, frame_set, key_hash, always, in_glossary,
    lemma, lexicon, synset, ili, pwn30, sense_key
FROM {words.word_senses}
WHERE if($lexicon IS NULL, merged_rank IS NOT NULL, lexicon = $lexicon)

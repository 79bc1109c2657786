-- The senses of each word in $lexicon or, each concept once, in all wordnets of the language of $word_senses.
SELECT
    key, pos, if($lexicon IS NULL, merged_rank, rank) AS rank, concept, lexicon,
    lemma, synset, ili, pwn30, sense_key, member
FROM query_table($word_senses)
WHERE key {is_asked} AND if($lexicon IS NULL, merged_rank IS NOT NULL, lexicon = $lexicon)

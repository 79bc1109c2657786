-- The senses that were `found` for each query, in order.
SELECT
    index, lemma, found.pos, lang, lexicon, synset, ili, pwn30, sense_key, concept, rank, count, supersense,
    definition, frames
FROM found JOIN concepts USING (concept)
ORDER BY index, place, rank

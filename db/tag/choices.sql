-- The senses of each distinct word of the batch. `choice` numbers them all, and `slot` a word's own, from 0.
-- `blocks` has a bit, modulo 64, for each block in which the word is an ambiguous target.
-- db/derive/words/3_word_senses.sql describes the rest.
SELECT
    choice, word, slot, blocks,
    key, key_hash, pos, concept, count, familiarity, member, synonyms, capitalised, frame_set
FROM given_choices

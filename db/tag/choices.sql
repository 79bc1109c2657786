-- The senses of each distinct word of the batch. `choice` numbers them all, and `slot` a word's own, from 0.
-- `ambiguous` is whether the word is an ambiguous target. db/derive/words/3_word_senses.sql describes the rest.
SELECT
    choice, word, slot, ambiguous,
    key, key_hash, pos, concept, count, familiarity, member, synonyms, capitalised, frame_set
FROM given_choices

-- The senses of each distinct word of the batch. `choice` numbers them all, and `slot` a word's own, from 0.
FROM given_choices

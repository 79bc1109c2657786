-- The batch's tokens. `place` counts from the sentence's start. Tokens of the same `word` have the same senses.
-- `first_use` is the first token of a block that has an ambiguous target's word, and null for other tokens.
FROM given_tokens

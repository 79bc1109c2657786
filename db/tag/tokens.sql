-- The batch's tokens. `place` counts from the sentence's start. Tokens of the same `word` have the same senses.
-- `spelling` stands for `key` in joins: a column of numbers is scanned many times faster than one of strings.
CREATE TEMP TABLE tokens AS
SELECT
    token, block, sentence, place, text, key, upos, pos,
    target AND pos IS NOT NULL AS target,
    hash(key) AS spelling,
    -- Where no tagger has told the part of speech, the written form may be a lemma too.
    if(pos = '?', lower(text), rival_key) AS rival_key,
    hash(key, pos, if(pos = '?', text, rival_key)) AS word
FROM given_tokens

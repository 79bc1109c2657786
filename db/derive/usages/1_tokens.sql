-- The tagged corpora as a batch of tokens, so that the tagger's own SQL finds their cues. A `word` is a sense here.
CREATE TEMP TABLE given_tokens AS
SELECT
    (row_number() OVER (ORDER BY source, sentence, position) - 1)::INTEGER AS token,
    0 AS block,
    dense_rank() OVER (ORDER BY source, sentence) AS sentence,
    row_number() OVER (PARTITION BY source, sentence ORDER BY position) - 1 AS place,
    text, key, upos, pos,
    concept IS NOT NULL AS target,
    if(target, token, NULL) AS first_use,
    concept AS word
FROM tagged_words
WHERE lang = getvariable('lang')
ORDER BY token

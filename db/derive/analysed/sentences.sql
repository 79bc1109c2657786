-- Some sentences of a text that came with its own tokens.
SELECT sentence, text, lemma, upos
FROM stored.tokens
WHERE source = $source AND sentence BETWEEN $first AND $last
ORDER BY sentence, position

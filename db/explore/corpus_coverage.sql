-- How much of a corpus each wordnet covers, in running words and in distinct ones.
SELECT
    lexicon, lang,
    sum(count)::BIGINT AS tokens, sum(if(covered, count, 0))::BIGINT AS covered_tokens,
    round(100 * covered_tokens / tokens, 1) AS token_percent,
    count(*) AS words, count(*) FILTER (covered) AS covered_words, round(100 * covered_words / words, 1) AS word_percent
FROM corpus_words
GROUP BY lexicon, lang
ORDER BY lang, lexicon = '(all)', lexicon

-- The sentences of the language's tagged corpora. Python splits them into `sentence_terms`, as it does glosses.
CREATE TEMP TABLE corpus_sentences AS
SELECT
    (row_number() OVER (ORDER BY source, sentence) - 1)::INTEGER AS row,
    string_agg(text, ' ' ORDER BY position) AS text,
    list_distinct(list(concept)) AS concepts
FROM tagged_words
WHERE lang = getvariable('lang')
GROUP BY source, sentence

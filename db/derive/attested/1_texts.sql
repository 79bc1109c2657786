-- The sentences of the language's tagged corpora. Python splits them into `text_words`, as it does glosses.
CREATE TEMP TABLE texts AS
SELECT
    (row_number() OVER (ORDER BY source, sentence) - 1)::INTEGER AS row,
    string_agg(text, ' ' ORDER BY position) AS text,
    list_distinct(list(concept)) AS concepts
FROM tagged_words
WHERE lang = getvariable('lang')
GROUP BY source, sentence

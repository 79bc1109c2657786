-- The words of each sentence of the ingested tagged corpora.
SELECT source, sentence, list(text ORDER BY position) FROM stored.tokens GROUP BY ALL

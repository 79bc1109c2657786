-- Take some sentences out of the ingested tagged corpora.
DELETE FROM stored.tokens
USING (SELECT unnest($sources) AS source, unnest($sentences) AS sentence) seen
WHERE tokens.source = seen.source AND tokens.sentence = seen.sentence

-- Add the content lemmas of one language's definitions and examples to the bags of some concepts.
INSERT INTO bags
SELECT concept, $kind, key, definition + example
FROM query_table($glosses) SEMI JOIN query_table($concepts) USING (concept)

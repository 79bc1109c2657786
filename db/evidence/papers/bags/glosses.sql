-- Add the content lemmas of one language's definitions and examples to the bags of some concepts.
INSERT INTO bags
SELECT concept, $kind, key, definition + example
FROM {glosses.gloss_words} SEMI JOIN {concepts} USING (concept)

-- Add the content lemmas of the first sentences of tagged corpora that use a concept to its bag.
INSERT INTO bags
SELECT concept, $kind, key, sum(n)
FROM query_table($attestations) SEMI JOIN query_table($concepts) USING (concept) JOIN query_table($words) USING (row)
WHERE number <= $sentences
GROUP BY ALL

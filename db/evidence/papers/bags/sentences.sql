-- Add the content lemmas of the first sentences of tagged corpora that use a concept to its bag.
INSERT INTO bags
SELECT concept, $kind, key, sum(n)
FROM {attested.attestations} SEMI JOIN {concepts} USING (concept) JOIN {attested.attested_words} USING (row)
WHERE number <= $sentences
GROUP BY ALL

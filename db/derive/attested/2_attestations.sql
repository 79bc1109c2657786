-- The sentences in which each concept is tagged, numbered from 1 in the order of the corpora.
CREATE TABLE attestations AS
SELECT concept, row, (row_number() OVER (PARTITION BY concept ORDER BY row))::INTEGER AS number
FROM (SELECT unnest(concepts) AS concept, row FROM texts)
ORDER BY concept

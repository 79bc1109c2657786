-- A lexical chain of repetition: the mean in-degree of the same sense at the word's other uses in the block.
WITH degrees AS (
    SELECT token, slot, sum(total) AS degree FROM near JOIN edges USING (node, other) GROUP BY ALL
),
uses AS (
    SELECT
        token, slot, coalesce(degree, 0) AS own,
        sum(degree) OVER chain AS everywhere, count(*) OVER chain AS length
    FROM {tokens} JOIN nodes USING (word) LEFT JOIN degrees USING (token, slot)
    WHERE target
    WINDOW chain AS (PARTITION BY block, word, slot)
)
SELECT token, slot, (everywhere - own) / (length - 1) / 1e6 AS score FROM uses WHERE length > 1

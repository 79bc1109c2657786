-- The targets that have a choice to make, each with its word's first token in the block. Only they need evidence.
CREATE TEMP TABLE ambiguous AS
FROM surroundings
JOIN (
    SELECT block, word, min(token) AS first_use
    FROM surroundings
    WHERE target AND word IN (SELECT word FROM choices WHERE slot = 1)
    GROUP BY ALL
) USING (block, word)
WHERE target

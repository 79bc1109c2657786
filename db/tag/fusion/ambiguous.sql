-- The targets that have a choice to make. Only they need evidence.
CREATE TEMP TABLE ambiguous AS
SELECT *, min(token) OVER (PARTITION BY block, word) AS first_use
FROM surroundings
WHERE target AND word IN (SELECT word FROM choices WHERE slot = 1)

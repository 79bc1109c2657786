-- The targets that have a choice to make. Only they need evidence.
CREATE TEMP TABLE ambiguous AS
FROM surroundings WHERE target AND word IN (SELECT word FROM choices WHERE slot = 1)

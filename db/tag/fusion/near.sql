-- For each ambiguous word, the terms of its sentence: the nearer, the heavier. A word is not its own context.
CREATE OR REPLACE TEMP TABLE near AS
SELECT a.token, a.word, c.token AS source, term, (weight // (1 + abs(a.token - c.token)))::INTEGER AS weight
FROM ambiguous a JOIN context c ON a.span = c.span
WHERE a.spelling != c.spelling

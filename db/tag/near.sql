-- For each ambiguous word, the terms of its sentence: the nearer, the heavier. A word is not its own context.
SELECT a.token, a.word, c.token AS source, term, (weight // (1 + abs(a.token - c.token)))::INTEGER AS weight
FROM {ambiguous:inline} a JOIN {context} c ON a.span = c.span
WHERE a.key_hash != c.key_hash

-- The words around each concept where it is tagged: the nearer, the heavier.
CREATE TEMP VIEW counts AS
SELECT a.word AS concept, term, 300 // (1 + abs(a.token - s.token)) AS hundredths
FROM {ambiguous:inline} a JOIN {surroundings} s ON a.span = s.span AND a.key_hash != s.key_hash JOIN terms ON terms.key_hash = s.key_hash

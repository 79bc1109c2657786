-- The words around each concept where it is tagged: the nearer, the heavier.
CREATE TEMP VIEW counts AS
SELECT a.word AS concept, term, 300 // (1 + abs(a.token - s.token)) AS hundredths
FROM ambiguous a JOIN surroundings s ON a.span = s.span AND a.spelling != s.spelling JOIN terms ON terms.spelling = s.spelling

-- The terms whose vectors, so weighted, add up to each ambiguous word's sentence.
SELECT token, term, weight FROM {near}

-- The terms of each ambiguous word's sentence, with the tokens that they come from.
SELECT token, source, term, weight FROM {near} ORDER BY token, source, term

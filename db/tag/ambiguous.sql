-- The targets that have several senses. Only they need evidence.
FROM {surroundings} WHERE first_use IS NOT NULL

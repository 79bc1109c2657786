-- What each concept is a kind of. Further up, ancestors are too general to tell senses apart.
SELECT concept, ancestor AS other FROM ancestors WHERE depth BETWEEN 1 AND 4 ORDER BY ALL

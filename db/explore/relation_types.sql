-- The names of the relations that the loaded wordnets state.
SELECT type FROM relations UNION SELECT type FROM sense_relations

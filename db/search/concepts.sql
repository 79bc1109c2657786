-- The concepts of a query, $meant, and unless it is $exact all that any wordnet puts below them.
SELECT DISTINCT concept FROM ancestors WHERE ancestor IN (SELECT unnest($meant)) AND (depth = 0 OR NOT $exact)

-- The concepts that each asked pair may mean, the most similar first. `scores` has a row per pair of concepts.
SELECT index, score, a AS a_concept, b AS b_concept
FROM meant LEFT JOIN scores USING (a, b)
ORDER BY index, score DESC NULLS LAST, a_place, b_place

-- For each pair that was asked about, its most similar concepts. `scores` has a row per pair of concepts.
SELECT best.score, best.a AS a_concept, best.b AS b_concept
FROM (
    SELECT index, arg_min({score: score, a: a, b: b}, (-score, a_place, b_place)) AS best
    FROM meant LEFT JOIN scores USING (a, b)
    GROUP BY index
)
ORDER BY index

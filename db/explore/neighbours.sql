-- The nearest words to $key in each set of vectors of its language.
SELECT source, lemma, pos, neighbour, neighbour_pos, rank, similarity
FROM neighbours
WHERE lang = $lang AND key = $key AND preferred AND coalesce(pos = $pos, true) AND rank <= $top
ORDER BY source, pos, rank

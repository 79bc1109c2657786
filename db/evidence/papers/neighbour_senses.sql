-- The senses of the embedding neighbours of each word that is to be tagged.
CREATE TEMP TABLE neighbour_senses AS
SELECT word, near.source, neighbour, near.pos, near.rank, similarity, senses.concept
FROM (SELECT DISTINCT word, key, pos FROM {choices} SEMI JOIN (FROM {tokens} WHERE target) USING (word)) words
JOIN {nearest.nearest_words} near USING (key, pos)
JOIN {words.word_senses} senses ON senses.key = neighbour AND senses.pos = near.pos
WHERE near.rank <= $neighbours AND list_contains($sources, near.source) AND merged_rank IS NOT NULL

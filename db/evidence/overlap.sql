-- The tf-idf overlap of each sense's profile with the sentence and with the document. The profile is the
-- extended gloss, the words around the sense in tagged text, or the words that it is known to pair with.
-- It is joined to each word first, so that a context term is looked up once for all of the word's senses.
WITH word_profile AS MATERIALIZED (
    SELECT word, spelling, slot, term, weight::INTEGER AS weight
    FROM query_table($profile) JOIN choices USING (concept)
    WHERE term IN (SELECT term FROM context)
),
by_block AS (
    SELECT block, word, slot, sum(p.weight * t.weight)::BIGINT AS overlap, max_by(source, (p.weight * t.weight, source), 3) AS words
    FROM word_profile p JOIN topical t USING (term)
    WHERE xor(word, block::UBIGINT) IN (SELECT xor(word, block::UBIGINT) FROM ambiguous) AND t.spelling != p.spelling
    GROUP BY block, word, slot
)
SELECT token, slot, sum(p.weight * n.weight)::BIGINT / 1e5 AS sentence, 0 AS document, max_by(source, (p.weight * n.weight, source), 5) AS words
FROM near n JOIN word_profile p ON xor(p.word, p.term::UBIGINT) = xor(n.word, n.term::UBIGINT)
GROUP BY token, slot
UNION ALL
SELECT token, slot, 0, overlap / 1e6, words FROM by_block JOIN ambiguous USING (block, word)

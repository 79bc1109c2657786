-- The tf-idf overlap of each sense's profile with the sentence and with the document. The profile is the
-- extended gloss, the words around the sense in tagged text, or the words that it is known to pair with.
-- It is joined to each word first, so that a context term is looked up once for all of the word's senses.
WITH word_profile AS MATERIALIZED (
    SELECT xor(word, term::UBIGINT) AS word_term, slot::SMALLINT AS slot, weight::INTEGER AS weight
    FROM choices JOIN query_table($profile) USING (concept)
    WHERE word IN (SELECT word FROM ambiguous)
),
by_block AS (
    SELECT block, word, slot, sum(p.weight * t.weight)::BIGINT AS overlap, max_by(source, (p.weight * t.weight, source), 3) AS words
    FROM (SELECT DISTINCT block, word, hash(key) AS spelling FROM ambiguous) a
    JOIN topical t USING (block)
    JOIN word_profile p ON p.word_term = xor(word, term::UBIGINT)
    WHERE a.spelling != t.spelling
    GROUP BY block, word, slot
),
by_token AS (
    SELECT token, slot, sum(p.weight * n.weight)::BIGINT AS overlap, max_by(source, (p.weight * n.weight, source), 5) AS words
    FROM near n JOIN word_profile p ON p.word_term = xor(word, term::UBIGINT)
    GROUP BY token, slot
)
SELECT token, slot, overlap / 1e5 AS sentence, 0 AS document, words FROM by_token
UNION ALL
SELECT token, slot, 0, overlap / 1e6, words FROM by_block JOIN ambiguous USING (block, word)

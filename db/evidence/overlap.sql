-- The tf-idf overlap of each sense's profile with the sentence and with the document. The profile is the
-- extended gloss, the words around the sense in tagged text, or the words that it is known to pair with.
-- It is joined to each word first, so that a context term is looked up once for all of the word's senses.
WITH word_profile AS (
    SELECT xor(word, term::UBIGINT) AS word_term, slot, weight::INTEGER AS strength
    FROM query_table($profile) JOIN (FROM choices SEMI JOIN ambiguous USING (word)) USING (concept)
),
contexts AS (
    SELECT token, false AS wide, xor(word, term::UBIGINT) AS word_term, weight, source FROM near
    UNION ALL  -- the document is read once for each word of a block, at its first token
    SELECT token, true, xor(word, term::UBIGINT), weight, source
    FROM ambiguous JOIN topical USING (block)
    WHERE token = first_use AND ambiguous.spelling != topical.spelling
),
shared AS (
    SELECT token, wide, slot, sum(strength * weight)::BIGINT AS overlap, max_by(source, (strength * weight, source), 4) FILTER (source != token) AS words
    FROM contexts JOIN word_profile USING (word_term)
    GROUP BY token, wide, slot
)
SELECT a.token, slot, if(wide, 0, overlap / 1e5) AS sentence, if(wide, overlap / 1e6, 0) AS document, words
FROM shared JOIN (SELECT token, unnest([false, true]) AS wide, unnest([token, first_use]) AS read_at FROM ambiguous) a USING (wide)
WHERE read_at = shared.token

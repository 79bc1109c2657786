-- The tf-idf overlap of each sense's profiles with the sentence and with the document. A profile is the
-- extended gloss, the words around the sense in tagged text, or the words that it is known to pair with.
-- They are joined to each word first, so that a context term is looked up once for all of the word's senses.
WITH word_profiles AS (
    SELECT word::BIGINT << 32 | term AS word_term, slot, profile, weight AS strength
    FROM {profiles_in_use:inline} JOIN {choices} USING (concept)
    -- Most terms share no block with the word, and the rest fit in the processor's cache.
    WHERE blocks != 0 AND term_blocks & blocks != 0
),
contexts AS (
    SELECT token, false AS wide, word::BIGINT << 32 | term AS word_term, weight, source FROM {near}
    UNION ALL  -- the document is read once for each word of a block, at its first token
    SELECT token, true, word::BIGINT << 32 | term, weight, source
    FROM {ambiguous:inline} a JOIN {topical} t USING (block)
    WHERE token = first_use AND a.key_hash != t.key_hash
)
SELECT
    token, slot, profile, wide, sum(strength * weight)::BIGINT / if(wide, 1e6, 1e5) AS overlap,
    max_by(source, (strength * weight, source), 4) FILTER (source != token) AS words
FROM contexts JOIN word_profiles USING (word_term)
GROUP BY token, slot, profile, wide

-- A row per word of each set of vectors and each of its nearest neighbours.
WITH words AS NOT MATERIALIZED (FROM stored.vectors UNION ALL FROM analysed.vectors),
pairs AS (
    SELECT
        source, lemma, key, pos, preferred, unnest(neighbours) AS other, unnest(similarities) AS similarity,
        generate_subscripts(neighbours, 1)::INTEGER AS rank
    FROM words
)
SELECT
    source,  -- The vectors, or the text that they were trained on
    lang,  -- Their language
    pairs.lemma,  -- The word as the vectors spell it
    pairs.pos,  -- n, v, a or r; null if the vectors have no parts of speech
    words.lemma AS neighbour,  -- A word whose vector is near
    words.pos AS neighbour_pos,  -- The neighbour's part of speech
    pairs.rank,  -- The neighbour's place, from 1 for the nearest
    similarity,  -- The cosine of the two vectors
    pairs.key,  -- The word, as senses.key spells it
    words.key AS neighbour_key,  -- The neighbour, as senses.key spells it
    pairs.preferred  -- Whether this is the spelling that stands for its key, as in word_vectors
FROM pairs JOIN words USING (source) JOIN stored.sources USING (source)
WHERE words.rank = other

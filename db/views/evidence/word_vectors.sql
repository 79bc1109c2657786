-- A row per word of each set of vectors, loaded or trained. Of several spellings, the lower-case one is kept.
SELECT
    source,  -- The vectors, or the text that they were trained on
    lang,  -- Their language
    key,  -- The word, as senses.key spells it
    pos,  -- n, v, a or r; null if the vectors have no parts of speech
    rank,  -- The word's place in the source, from 1 for the commonest
    vector  -- Its vector, not normalised
FROM (FROM stored.vectors UNION ALL FROM analysed.vectors) JOIN stored.sources USING (source)
WHERE preferred

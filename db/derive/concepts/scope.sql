-- The lexicons whose ids each lexicon may use: its own, those of its WN-LMF file, and its bases'.
CREATE TABLE scope AS
WITH RECURSIVE
wordnets AS (FROM stored.sources WHERE kind = 'wordnet'),
bases AS (
    SELECT source AS lexicon, source AS visible FROM wordnets
    UNION
    SELECT lexicon, extends FROM bases JOIN wordnets ON source = visible WHERE extends IS NOT NULL
)
FROM bases
UNION
SELECT a.source, b.source FROM wordnets a JOIN wordnets b USING (format, checksum) WHERE format = 'wn-lmf'

-- What each cue around a word says for or against one of its concepts, under one number for word and cue.
CREATE TABLE collocations AS
SELECT hash(hash(key), hash(cue, value)) AS word_cue, concept, weight
FROM shipped_collocations
WHERE concept IN (SELECT concept FROM words)

-- The nodes of Guo and Diab's graph: the senses of the targets.
CREATE TEMP TABLE nodes AS
SELECT hash(word, pos) AS node, word, pos, slot::INTEGER AS slot, concept
FROM {choices} SEMI JOIN (FROM {tokens} WHERE target) USING (word)

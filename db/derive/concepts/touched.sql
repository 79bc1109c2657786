-- The concepts that the changed lexicons describe, and whether they give the concept a hypernym.
SELECT concept, false AS moved FROM aligned.synsets SEMI JOIN changed USING (lexicon)
UNION
SELECT concept, false FROM aligned.senses SEMI JOIN changed USING (lexicon)
UNION
SELECT concept, false FROM aligned.glosses SEMI JOIN changed USING (lexicon)
UNION
SELECT source, true FROM aligned.hypernyms SEMI JOIN changed USING (lexicon)

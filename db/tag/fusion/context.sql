-- The terms of the batch's content words. `spelling` lets a word be kept out of its own context.
CREATE OR REPLACE TEMP TABLE context AS
SELECT token, block, span, hash(key) AS spelling, term, weight FROM surroundings JOIN word_terms USING (word)

-- In place of each ambiguous word's own sentence, its average sentence in the domain text.
CREATE OR REPLACE TEMP TABLE near AS
SELECT token, word, token AS source, term, weight FROM ambiguous JOIN domain_terms USING (spelling)

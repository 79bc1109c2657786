-- In place of `near`, each ambiguous word's average sentence in the domain text.
SELECT token, block, word, token AS source, term, weight
FROM {ambiguous:inline} JOIN {domain.domain_terms} USING (key_hash)

-- How often the sense was used in the text that lexdb learnt from.
SELECT choice, ln(1 + 2 * uses) AS count FROM {choices} JOIN {shipped.sense_counts} USING (key_hash, concept)

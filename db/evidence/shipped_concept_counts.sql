-- How often the concept was used in the text that lexdb learnt from. That is English, but it speaks for any language.
SELECT choice, ln(1 + 2 * uses) AS concept_count FROM {choices} JOIN {shipped@en.concept_counts} USING (concept)

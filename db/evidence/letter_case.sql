-- Whether the token's letter case agrees with a sense that the wordnet spells with a capital.
SELECT token, slot, lower_case::INTEGER AS differs, capital::INTEGER AS agrees
FROM {ambiguous:inline} JOIN {choices} USING (word)
WHERE capitalised

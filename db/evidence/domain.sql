-- How many sentences a word's average sentence in the domain text counts for: up to 3 for a term of the domain,
-- a word that is far commoner there than in the 250,000 words that WordNet's counts come from.
WITH compared AS (
    SELECT choice, uses, ln(share * 250000 / (sum(count::INTEGER) OVER (PARTITION BY word) + 5)) AS keyness
    FROM {choices} JOIN {domain.domain_counts} USING (key_hash)
)
SELECT choice, greatest(0, least(keyness, 3)) * uses / (uses + 5) AS strength FROM compared

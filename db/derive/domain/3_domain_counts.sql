-- How often each word occurs in the domain, and its share of the domain's content words.
CREATE TABLE domain_counts AS
SELECT key_hash, count(*) AS uses, count(*) / sum(count(*)) OVER () AS share FROM uses GROUP BY key_hash ORDER BY key_hash

-- How often each word occurs in the domain, and its share of the domain's content words.
CREATE TABLE domain_counts AS
SELECT spelling, count(*) AS uses, count(*) / sum(count(*)) OVER () AS share FROM uses GROUP BY spelling ORDER BY spelling

-- Each word's average sentence in the domain: the terms around it, weighted as the table `near` weighs them.
CREATE TABLE domain_terms AS
WITH around AS (
    SELECT a.key_hash, b.term, sum(b.idf // (1 + abs(a.position - b.position))) ** 0.5 AS weight
    FROM uses a JOIN uses b ON a.span = b.span AND a.key_hash != b.key_hash
    GROUP BY a.key_hash, b.term
    QUALIFY row_number() OVER (PARTITION BY a.key_hash ORDER BY weight DESC, b.term) <= 64
)
SELECT key_hash, term, (2000 * weight / sum(weight::INTEGER + 1) OVER (PARTITION BY key_hash))::INTEGER AS weight
FROM around
ORDER BY key_hash, term

-- The terms that say most about each block: rare ones that it repeats.
SELECT block, key_hash, min(token) AS source, term, (max(weight) * ln(count(*) + 0.25))::INTEGER AS weight
FROM {context} c
GROUP BY block, key_hash, term
QUALIFY row_number() OVER (PARTITION BY block ORDER BY max(c.weight) * ln(count(*) + 0.25) DESC, term, key_hash) <= 64

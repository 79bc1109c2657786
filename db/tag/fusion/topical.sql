-- The terms that say most about each block: rare ones that it repeats.
CREATE OR REPLACE TEMP TABLE topical AS
SELECT block, spelling, min(token) AS source, term, (max(weight) * ln(count(*) + 0.25))::INTEGER AS weight
FROM context
GROUP BY block, spelling, term
QUALIFY row_number() OVER (PARTITION BY block ORDER BY max(context.weight) * ln(count(*) + 0.25) DESC, term, spelling) <= 64

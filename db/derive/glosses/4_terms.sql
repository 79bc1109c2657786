-- The terms that overlap is counted in, numbered from 0, with 100 times their inverse document frequency.
CREATE TABLE terms AS
SELECT
    key,
    hash(key) AS key_hash,
    (row_number() OVER (ORDER BY key) - 1)::INTEGER AS term,
    (100 * ln(1 + (SELECT count(DISTINCT concept) FROM bags) / (count(*) + 1)))::INTEGER AS idf
FROM bags
GROUP BY key
ORDER BY key

-- Jiang and Conrath: one over the information that the concepts do not share. Infinity is 1e300, as in NLTK.
-- A concept that was never seen scores 0 against any other, and so does the root of all nouns.
CREATE MACRO memory.jcn(pairs, counts) AS TABLE
SELECT
    a, b,
    CASE
        WHEN shared_ic IS NULL THEN NULL
        WHEN a = b THEN 1e300
        WHEN a_ic > 0 AND b_ic > 0 THEN least(1 / (a_ic + b_ic - 2 * shared_ic), 1e300)
        ELSE 0
    END AS score
FROM memory.contents(pairs, counts)

-- Lin: the share of their information that the concepts have in common. One that was never seen shares none.
CREATE MACRO memory.lin(pairs, counts) AS TABLE
SELECT
    a, b,
    CASE
        WHEN shared_ic IS NULL THEN NULL
        WHEN a = b THEN 1
        WHEN a_ic + b_ic > 0 THEN 2 * shared_ic / (a_ic + b_ic)
        ELSE 0
    END AS score
FROM memory.contents(pairs, counts)

-- Resnik: the information content of the most informative common ancestor.
CREATE MACRO memory.res(pairs, counts) AS TABLE
SELECT a, b, shared_ic AS score FROM memory.contents(pairs, counts)

-- The terms whose vectors, so weighted, add up to each block.
SELECT block, term, weight FROM {topical}

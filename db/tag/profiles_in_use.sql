-- The rows of the profiles whose terms the batch has. `term_blocks` has a bit, modulo 64, for each block with the term.
FROM {profiles}
JOIN (SELECT term, bit_or(1::UBIGINT << (block & 63)::UBIGINT) AS term_blocks FROM {context} GROUP BY term) USING (term)

-- Empty `edges`. A graph's `nodes` are words as one part of speech, with a row per sense, and its `node_pairs` say
-- which to join. An edge has the sum and the highest of the similarities, in millionths, between one sense of a node
-- and the senses of the other.
CREATE TEMP TABLE edges (measure VARCHAR, node UBIGINT, other UBIGINT, slot INTEGER, total BIGINT, highest BIGINT)

-- The nodes to join, each pair once however often its words meet.
CREATE TEMP TABLE node_pairs AS SELECT DISTINCT node, other, pos FROM near

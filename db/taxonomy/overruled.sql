-- The hypernym links that do not count in a $lineage of wordnets.
WITH links AS NOT MATERIALIZED (
    SELECT lexicon, source AS lower, target AS upper, list_position($lineage::VARCHAR[], lexicon) AS place
    FROM aligned.hypernyms
    WHERE list_contains($lineage::VARCHAR[], lexicon)
)
-- A wordnet earlier in the lineage gives the concept hypernyms of its own.
SELECT lexicon, lower, upper
FROM links
SEMI JOIN (FROM links WHERE len($lineage::VARCHAR[]) > 1 AND place < len($lineage::VARCHAR[])) own
    ON own.lower = links.lower AND own.place < links.place
UNION ALL
-- One concept lists another as its hypernym and as a hyponym, and the other lists no such hypernym. WordNet 3.0
-- does so for restrain and inhibit.
SELECT r.lexicon, min(r.target), min(r.source)
FROM (FROM links SEMI JOIN links back ON back.lower = links.upper AND back.upper = links.lower) mutual
JOIN aligned.relations r ON r.lexicon = mutual.lexicon AND r.source = lower AND r.target = upper
WHERE type LIKE '%hypernym'
GROUP BY r.lexicon, least(lower, upper), greatest(lower, upper)
HAVING count(DISTINCT lower) = 1

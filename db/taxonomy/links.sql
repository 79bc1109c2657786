-- The links from each concept to its hypernyms in a $lineage of wordnets.
SELECT source, target
FROM aligned.hypernyms h
ANTI JOIN overruled ON lower = source AND upper = target AND overruled.lexicon = h.lexicon
WHERE list_contains($lineage::VARCHAR[], h.lexicon) AND source <> target

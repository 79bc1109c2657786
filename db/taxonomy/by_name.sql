-- The concepts that are hypernyms in a $lineage of wordnets, in the order of NLTK's names.
SELECT concept
FROM aligned.senses
WHERE list_contains($lineage::VARCHAR[], lexicon) AND member = 1
    AND concept IN (SELECT target FROM aligned.hypernyms)
ORDER BY replace(key, ' ', '_') || '.', pos, rank, concept

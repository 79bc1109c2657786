-- A row per concept and ancestor, by the hypernym and instance links of all wordnets. A concept is its own.
SELECT
    concept,  -- The concept: joins to the same column of every view
    ancestor,  -- The concept itself, or one above it
    depth  -- The fewest links between them
FROM (FROM aligned.ancestors UNION ALL SELECT concept, concept, 0 FROM aligned.concepts)

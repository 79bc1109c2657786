-- The ancestors of the moved concepts, breadth first: each at its least depth, and a cycle ends the walk.
-- The variable `sample`, unless null, picks one concept in 256, or all the others.
INSERT INTO aligned.ancestors
WITH RECURSIVE
links AS MATERIALIZED (SELECT DISTINCT source, target FROM aligned.hypernyms),
fanouts AS MATERIALIZED (SELECT source, count(*) AS fanout FROM links GROUP BY source),
walk (concept, ancestor, depth) USING KEY (concept, ancestor) AS (
    SELECT source, target, 1 FROM links
    WHERE source IN (FROM moved) AND coalesce((hash(source) % 256 = 0) = getvariable('sample'), true)
    UNION ALL
    SELECT step.concept, target, step.depth + 1
    FROM walk step
    JOIN links ON source = step.ancestor
    ANTI JOIN recurring.walk seen ON seen.concept = step.concept AND seen.ancestor = target
    -- Checked before each step, since one step can square the number of rows.
    WHERE (
        SELECT if(
            max(depth) >= getvariable('max_depth')
                OR sum(fanout) + (SELECT count(*) FROM recurring.walk) > getvariable('max_pairs'),
            error('over the limit'), true
        )
        FROM walk JOIN fanouts ON source = ancestor
    )
)
FROM walk WHERE concept <> ancestor ORDER BY concept, depth, ancestor

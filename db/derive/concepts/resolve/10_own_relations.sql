-- Each relation between synsets, with the concepts at its ends.
CREATE TEMP TABLE own_relations AS
WITH resolved AS (
    SELECT
        r.source AS lexicon, a.concept AS source, type, b.concept AS target,
        r.synset AS id, r.target AS target_id, line, r.rowid AS place, r.attributes,
        a.stated_pos AS source_pos, b.stated_pos AS target_pos
    FROM stored.relations r
    SEMI JOIN changed c ON c.lexicon = r.source
    LEFT JOIN visible_synsets a ON a.lexicon = r.source AND a.id = r.synset
    LEFT JOIN visible_synsets b ON b.lexicon = r.source AND b.id = r.target
)
SELECT *, CASE
    WHEN source IS NULL OR target IS NULL THEN 'dangling-reference'
    WHEN place NOT IN (SELECT min(place) FROM resolved GROUP BY lexicon, id, type, target_id) THEN 'duplicate'
END AS problem
FROM resolved

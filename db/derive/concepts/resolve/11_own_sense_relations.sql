-- Each relation from a sense, with the words and concepts at its ends. WN-LMF lets one end at a synset.
CREATE TEMP TABLE own_sense_relations AS
WITH resolved AS (
    SELECT
        r.source AS lexicon, a.concept AS source, type, coalesce(b.concept, y.concept) AS target,
        a.lemma AS source_lemma, b.lemma AS target_lemma, a.key AS source_key, b.key AS target_key,
        r.sense AS id, r.target AS target_id, line, r.rowid AS place, r.attributes,
        b.id IS NULL AND y.id IS NOT NULL AS to_synset
    FROM stored.sense_relations r
    SEMI JOIN changed c ON c.lexicon = r.source
    LEFT JOIN visible_senses a ON a.lexicon = r.source AND a.id = r.sense
    LEFT JOIN visible_senses b ON b.lexicon = r.source AND b.id = r.target
    LEFT JOIN visible_synsets y ON y.lexicon = r.source AND y.id = r.target
)
SELECT *, CASE
    WHEN source IS NULL OR target IS NULL THEN 'dangling-reference'
    WHEN place NOT IN (SELECT min(place) FROM resolved GROUP BY lexicon, id, type, target_id) THEN 'duplicate'
END AS problem
FROM resolved

-- Each relation with the concepts at its ends, and for one from a sense the words too.
-- WN-LMF lets a sense's relation end at a synset.
CREATE TABLE own_relations AS
WITH
stated AS NOT MATERIALIZED (
    SELECT source AS lexicon, false AS of_sense, synset AS id, type, target AS target_id, line, rowid AS place, attributes
    FROM stored.relations SEMI JOIN changed ON lexicon = source
    UNION ALL
    SELECT source, true, sense, type, target, line, rowid, attributes
    FROM stored.sense_relations SEMI JOIN changed ON lexicon = source
),
-- Hashes narrow the search, since numbers are far quicker to group than ids.
repeats AS (
    SELECT of_sense, place FROM stated
    WHERE hash(lexicon, id, type, target_id) IN (
        SELECT hash(lexicon, id, type, target_id) FROM stated GROUP BY ALL HAVING count(*) > 1
    )
    QUALIFY place > min(place) OVER (PARTITION BY lexicon, of_sense, id, type, target_id)
),
resolved AS (
    SELECT r.*, a.concept AS source, b.concept AS target, a.stated_pos AS source_pos, b.stated_pos AS target_pos, false AS to_synset
    FROM stated r
    LEFT JOIN visible_synsets a USING (lexicon, id)
    LEFT JOIN visible_synsets b ON b.lexicon = r.lexicon AND b.id = target_id
    WHERE NOT of_sense
    UNION ALL BY NAME
    SELECT
        r.*, a.concept AS source, coalesce(b.concept, y.concept) AS target, b.id IS NULL AND y.id IS NOT NULL AS to_synset,
        a.lemma AS source_lemma, b.lemma AS target_lemma, a.key AS source_key, b.key AS target_key
    FROM stated r
    LEFT JOIN visible_senses a USING (lexicon, id)
    LEFT JOIN visible_senses b ON b.lexicon = r.lexicon AND b.id = target_id
    LEFT JOIN visible_synsets y ON y.lexicon = r.lexicon AND y.id = target_id
    WHERE of_sense
)
SELECT resolved.*, CASE
    WHEN source IS NULL OR target IS NULL THEN 'dangling-reference'
    WHEN repeats.place IS NOT NULL THEN 'duplicate'
END AS problem
FROM resolved LEFT JOIN repeats USING (of_sense, place)

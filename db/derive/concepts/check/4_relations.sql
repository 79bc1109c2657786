-- Relations that WN-LMF does not have, or that do not fit their ends.
INSERT INTO aligned.problems
WITH
typed AS NOT MATERIALIZED (FROM own_relations LEFT JOIN aligned.relation_types USING (type)),
faults AS (
    SELECT *, 'unknown-relation' AS code, concat(
        'WN-LMF has no such relation of ', if(of_sense, 'senses', 'synsets'), '. The nearest is ', (
            SELECT arg_max(known.type, (jaro_winkler_similarity(known.type, unknown.type), known.type))
            FROM aligned.relation_types known WHERE if(of_sense, known.of_senses, known.of_synsets)
        )
    ) AS fault
    FROM (FROM typed WHERE if(of_sense, of_senses, of_synsets) IS NOT TRUE) unknown
    UNION ALL
    SELECT *, 'relation-target', 'it should end at a sense, not a synset'
    FROM typed WHERE to_synset AND of_senses AND NOT from_sense_to_synset
    UNION ALL
    SELECT *, 'self-link', 'it links to itself' FROM typed WHERE id = target_id
    UNION ALL
    SELECT *, 'hypernym-pos', concat(coalesce(source_pos, 'no part of speech'), ' is under ', coalesce(target_pos, 'none'))
    FROM typed WHERE type = 'hypernym' AND source_pos IS DISTINCT FROM target_pos AND problem IS NULL
)
SELECT lexicon, code, id, line, concat(type, ' from ', id, ' to ', target_id, ': ', fault) FROM faults
UNION ALL
-- Only WN-LMF expects both directions, and a lexicon does not answer for its base.
SELECT lexicon, 'missing-reverse', target_id, line, concat(target_id, ' lacks the reverse of this link: ', reverse, ' to ', id)
FROM (
    FROM typed SEMI JOIN (FROM changed WHERE format = 'wn-lmf') USING (lexicon)
    ANTI JOIN (SELECT lexicon, id AS target_id FROM borrowed) USING (lexicon, target_id)
    WHERE reverse IS NOT NULL AND NOT to_synset AND problem IS DISTINCT FROM 'duplicate'
)
ANTI JOIN (SELECT lexicon, target_id AS id, type AS reverse, id AS target_id FROM own_relations)
    USING (lexicon, id, reverse, target_id)

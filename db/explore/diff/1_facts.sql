-- All that $old or $new says of each concept, and which of them says it.
CREATE TEMP TABLE facts AS
WITH
-- A concept without an ILI has a number of its lexicon's alone, so two editions are matched by its id.
renumbered AS (
    SELECT b.concept, min(a.concept) AS same FROM aligned.synsets a JOIN aligned.synsets b USING (id)
    WHERE a.lexicon = $old AND b.lexicon = $new AND least(a.concept, b.concept) >= 4294967296
    GROUP BY ALL
),
stated AS (
    SELECT lexicon, 'concept' AS kind, concept, NULL AS text, NULL::BIGINT AS target FROM synsets
    UNION ALL SELECT lexicon, 'concept', concept, NULL, NULL FROM senses
    UNION ALL SELECT lexicon, 'word', concept, lemma, NULL FROM senses
    UNION ALL SELECT lexicon, 'gloss', concept, text, NULL FROM glosses
    UNION ALL SELECT lexicon, 'example', concept, text, NULL FROM examples
    UNION ALL SELECT lexicon, 'relation', source, type, target FROM relations
    UNION ALL
    SELECT lexicon, 'sense relation', source, concat_ws(' ', source_lemma, type, target_lemma), target
    FROM sense_relations
)
SELECT
    kind::ENUM('concept', 'word', 'gloss', 'example', 'relation', 'sense relation') AS kind,
    coalesce(own.same, stated.concept) AS concept, text, coalesce(linked.same, target) AS target,
    bool_or(lexicon = $old) AS in_old, bool_or(lexicon = $new) AS in_new
FROM stated
LEFT JOIN renumbered own ON own.concept = stated.concept
LEFT JOIN renumbered linked ON linked.concept = target
WHERE lexicon IN ($old, $new)
GROUP BY ALL

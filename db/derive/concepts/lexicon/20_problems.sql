-- What is wrong with each lexicon's references.
INSERT INTO aligned.problems
SELECT lexicon, 'missing-base', NULL, NULL, 'extends ' || extends || ', which is not loaded: ingest ' || extends
FROM changed JOIN stored.sources ON source = lexicon
WHERE extends NOT IN (SELECT source FROM stored.sources WHERE kind = 'wordnet')
UNION ALL
SELECT lexicon, 'duplicate', id, line, 'a second synset has the id ' || id FROM own_synsets WHERE repeated
UNION ALL
SELECT lexicon, 'shared-ili', id, line, concat(id, ' has the ILI i', ili, ', as another synset does')
FROM own_synsets SEMI JOIN (
    SELECT lexicon, ili FROM own_synsets WHERE NOT repeated GROUP BY ALL HAVING count(*) > 1
) USING (lexicon, ili)
UNION ALL
SELECT lexicon, problem, id, line, if(
    problem = 'duplicate', concat(id, ' already has the word ', lemma),
    concat('the sense ', sense, ' needs ', id, ', which is not defined')
)
FROM own_senses WHERE problem IS NOT NULL
UNION ALL
SELECT lexicon, problem, id, line, concat(
    id, if(problem = 'duplicate', ' already has this ', ' is not defined, but has this '), if(gloss, 'gloss', 'example')
)
FROM own_texts WHERE problem IS NOT NULL
UNION ALL
SELECT lexicon, problem, id, line, concat(
    type, ' from ', id, ' to ', target_id,
    if(problem = 'duplicate', ' is stated twice', ': ' || if(source IS NULL, id, target_id) || ' is not defined')
)
FROM (FROM own_relations UNION ALL BY NAME FROM own_sense_relations) WHERE problem IS NOT NULL

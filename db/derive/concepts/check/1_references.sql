-- Ids that are used but not defined, or not in the lexicon that uses them.
INSERT INTO aligned.problems
SELECT lexicon, 'missing-base', lexicon, NULL, 'extends ' || extends || ', which is not loaded: ingest ' || extends
FROM changed JOIN stored.sources ON source = lexicon
WHERE extends NOT IN (SELECT source FROM stored.sources WHERE kind = 'wordnet')
UNION ALL
SELECT lexicon, problem, id, line, concat(
    'the sense ', sense, ' needs ', if(lemma IS NULL, entry, synset_id), ', which is not defined'
)
FROM own_senses WHERE problem = 'dangling-reference'
UNION ALL
SELECT lexicon, problem, id, line, concat(id, ' is not defined, but has this ', if(gloss, 'gloss', 'example'))
FROM own_texts WHERE problem = 'dangling-reference'
UNION ALL
SELECT lexicon, problem, id, line, concat(
    type, ' from ', id, ' to ', target_id, ': ', if(source IS NULL, id, target_id), ' is not defined'
)
FROM own_relations WHERE problem = 'dangling-reference'
UNION ALL
SELECT used.lexicon, 'foreign-reference', used.id, line, concat(
    used.id, ' needs ', target_id, ' of ', owner, ', but is in no extension of it'
)
FROM (
    SELECT lexicon, id, synset_id AS target_id, line FROM own_senses
    UNION ALL SELECT lexicon, id, target_id, line FROM own_relations
) used
JOIN borrowed b ON b.lexicon = used.lexicon AND b.id = target_id
WHERE used.lexicon IN (SELECT source FROM stored.sources WHERE extends IS NULL)
UNION ALL
SELECT source, 'missing-map', NULL, min(line), concat(
    count(*), ' synsets are not aligned, for lack of an ILI map of their offsets: ingest ili-map-pwn',
    attributes ->> 'version'
)
FROM stored.synsets SEMI JOIN (FROM changed WHERE format = 'visdic') ON lexicon = source
LEFT JOIN inferred USING (source, synset)
WHERE synsets.ili IS NULL AND NOT external AND (attributes ->> 'version') <> '30'
GROUP BY source, attributes ->> 'version'
HAVING count(inferred.ili) = 0

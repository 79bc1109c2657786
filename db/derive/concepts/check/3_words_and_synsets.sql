-- Entries and synsets that lack something, or whose parts of speech do not agree.
INSERT INTO aligned.problems
WITH
synsets AS NOT MATERIALIZED (FROM own_synsets WHERE NOT external AND NOT repeated),
defined_ilis AS (
    SELECT source AS lexicon, synset AS id FROM stored.details WHERE element = 'ILIDefinition'
)
SELECT source, 'empty-entry', entry, line, concat('the entry ', entry, ' has no sense')
FROM stored.entries e SEMI JOIN changed ON lexicon = source
ANTI JOIN own_senses s ON s.lexicon = source AND s.entry = e.entry
WHERE NOT external
UNION ALL
SELECT lexicon, 'empty-synset', id, line, id || ' has no word'
FROM synsets ANTI JOIN (SELECT lexicon, synset_id AS id FROM own_senses) USING (lexicon, id)
-- A table may only add a gloss to a synset of its base.
WHERE format <> 'table' OR lexicon IN (SELECT source FROM stored.sources WHERE extends IS NULL)
UNION ALL
SELECT lexicon, 'sense-pos', id, line, concat(written, ' is ', pos, ', but its synset ', synset_id, ' is ', synset_pos)
FROM own_senses WHERE pos <> synset_pos
UNION ALL
SELECT lexicon, 'ili-pos', id, line, concat(id, ' is ', pos, ', but its ILI i', ili, ' is ', pwn30[-1], ': ', pwn30)
FROM synsets WHERE pos <> pwn30[-1] AND ili IS NOT NULL
UNION ALL
SELECT lexicon, 'missing-ili-definition', id, line, id || ' proposes a new ILI, but has no ILIDefinition'
FROM synsets ANTI JOIN defined_ilis USING (lexicon, id) WHERE (attributes ->> 'ili') = 'in'
UNION ALL
SELECT lexicon, 'needless-ili-definition', id, line, concat(id, ' has an ILIDefinition, but i', ili, ' exists')
FROM synsets SEMI JOIN defined_ilis USING (lexicon, id) WHERE ili IS NOT NULL

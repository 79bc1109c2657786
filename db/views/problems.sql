-- A row per fault found in a source.
WITH found AS (
    FROM aligned.problems
    UNION ALL
    SELECT lexicon, 'cycle', id, line, id || ' is its own ancestor'
    FROM aligned.hypernyms
    WHERE source = target OR EXISTS (FROM aligned.ancestors WHERE concept = target AND ancestor = source)
)
SELECT
    source,  -- The source that has the fault
    code,  -- The kind of fault, such as dangling-reference
    file,  -- The file that has it
    line,  -- The line of that file, if one line is at fault
    message,  -- What is wrong
    if(code IN (
        'assumed-pos', 'concept-pos', 'cycle', 'duplicate', 'empty-entry', 'empty-synset', 'extra-cells',
        'foreign-reference', 'hypernym-pos', 'ili-pos', 'mapped-offsets', 'missing-ili-definition', 'missing-map',
        'missing-reverse', 'needless-ili-definition', 'other-hypernym', 'relation-target', 'reversed-hypernym',
        'self-link', 'sense-pos', 'shared-definition', 'shared-ili', 'unknown-column', 'unknown-ili', 'unknown-name'
    ), 'warning', 'error') AS severity,  -- Either error, if something is left out or breaks the format, or warning
    id  -- The source's own id of the synset, sense or entry at fault
FROM (
    SELECT source, code, file, line, message, id FROM stored.problems
    UNION ALL
    SELECT source, code, concat(origin, CASE WHEN format = 'wndb' THEN '/data.' || CASE id[10]
        WHEN 'n' THEN 'noun' WHEN 'v' THEN 'verb' WHEN 'a' THEN 'adj' ELSE 'adv' END END
    ), line, message, id
    FROM found JOIN stored.sources ON source = lexicon
)

-- For each source: what it holds, its problems by code, and what lexdb does not model.
SELECT lexicon AS source, 'counts' AS part, 'synsets' AS name, count(*), NULL FROM aligned.synsets GROUP BY ALL
UNION ALL
SELECT lexicon, 'counts', 'aligned', count(*) FILTER (concept < 4294967296), NULL FROM aligned.synsets GROUP BY lexicon
UNION ALL
SELECT source, 'skipped', what, count, NULL FROM stored.skipped
UNION ALL
-- Errors, and the warnings that say how a file was read, come with their first case. The others are only remarks.
SELECT source, 'problems', code, count(*), arg_min(concat(file, ', line ' || line, ': ', message), (file, line, message)) FILTER (
    severity = 'error'
    OR code IN ('assumed-pos', 'extra-cells', 'mapped-offsets', 'missing-map', 'unknown-column', 'unknown-name')
)
FROM problems GROUP BY source, code
ORDER BY source, part, name DESC

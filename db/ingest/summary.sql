-- For each source: what it holds, its problems by code, and what lexdb does not model.
SELECT lexicon AS source, 'counts' AS part, 'synsets' AS name, count(*), NULL FROM aligned.synsets GROUP BY ALL
UNION ALL
SELECT lexicon, 'counts', 'aligned', count(*) FILTER (concept < 4294967296), NULL FROM aligned.synsets GROUP BY lexicon
UNION ALL
SELECT source, 'skipped', what, count, NULL FROM stored.skipped
UNION ALL
SELECT source, 'problems', code, count(*), arg_min(concat(file, ', line ' || line, ': ', message), (file, line, message))
FROM problems GROUP BY source, code
ORDER BY source, part, name DESC

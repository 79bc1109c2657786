-- The problems of these sources, in the order of their files.
SELECT code, severity, id, file, line, message FROM problems WHERE list_contains($sources, source)
ORDER BY file, line NULLS FIRST, severity, code, id, message

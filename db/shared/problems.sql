-- The wordnets' problems, without the paths of their files.
SELECT source, code, NULL::VARCHAR AS file, line, replace(message, origin, source) AS message, severity, id
FROM problems JOIN sources USING (source) WHERE kind = 'wordnet'

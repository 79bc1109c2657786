-- Report the names in a source that no loaded wordnet has, given one to a line.
INSERT INTO stored.problems BY NAME
SELECT source, 'unknown-sense' AS code, origin AS file, name || ' is in no loaded wordnet' AS message
FROM stored.sources, unnest(string_split($names, chr(10))) names(name)
WHERE source = $source AND name != ''

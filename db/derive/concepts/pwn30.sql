-- WordNet 3.0's name for each ILI number, from the names in the order of the ILI.
INSERT INTO aligned.pwn30
SELECT generate_subscripts(names, 1), unnest(names) FROM (SELECT string_split($names, ' ') AS names)

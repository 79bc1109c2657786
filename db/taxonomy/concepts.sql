-- Every concept, with 1 for a noun, 2 for a verb and 0 for the parts of speech that have no hierarchy.
SELECT concept, (CASE pos WHEN 'n' THEN 1 WHEN 'v' THEN 2 ELSE 0 END)::TINYINT FROM aligned.concepts

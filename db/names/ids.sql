-- The concepts of the synsets and senses with these ids in their own wordnets.
WITH asked AS (SELECT unnest(from_json($rows, '[{"name": "VARCHAR"}]'), recursive := true))
SELECT name, list_sort(list(DISTINCT concept))
FROM asked JOIN (
    SELECT synset AS id, concept FROM synsets UNION ALL SELECT sense, concept FROM senses
) ON id = trim(name)
GROUP BY name

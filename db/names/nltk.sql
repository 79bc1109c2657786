-- The concept of each name such as dog.n.01: the word's sense of that rank, in WordNet 3.0 if it is loaded.
WITH asked AS (
    SELECT unnest(
        from_json($rows, '[{"name": "VARCHAR", "key": "VARCHAR", "pos": "VARCHAR", "rank": "INTEGER"}]'),
        recursive := true
    )
)
SELECT name, [arg_min(concept, (lexicon <> 'wordnet', NOT ordered, lexicon))]
FROM asked JOIN aligned.senses s ON s.key = asked.key AND s.pos = replace(asked.pos, 's', 'a') AND s.rank = asked.rank
WHERE lang = 'en'
GROUP BY name

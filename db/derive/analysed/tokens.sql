-- A tagged corpus's tokens in order, each with the concept of its first answer that names one.
WITH answers AS (
    SELECT sentence, position, unnest(senses) AS name, generate_subscripts(senses, 1) AS place
    FROM stored.tokens
    WHERE source = $source AND senses IS NOT NULL
),
resolved AS (
    SELECT sentence, position, arg_min(concept, place) AS concept
    FROM answers JOIN analysed.sense_names USING (name)
    WHERE source = $source
    GROUP BY ALL
)
SELECT doc, sentence, position, text, lemma, upos, target, concept
FROM stored.tokens LEFT JOIN resolved USING (sentence, position)
WHERE source = $source
ORDER BY sentence, position

-- The glosses, sorted for lookup by concept.
INSERT INTO aligned.glosses
SELECT
    lexicon, lang, concept, pwn30, synset,
    row_number() OVER (PARTITION BY lexicon, concept ORDER BY place) AS position, text
FROM own_texts WHERE gloss AND problem IS NULL
ORDER BY lexicon, concept, position

-- Describe the touched concepts: in English where it is loaded, and by WordNet 3.0 before other wordnets.
INSERT INTO aligned.concepts
WITH
kinds AS (
    SELECT
        concept, arg_min(pos, (lang <> 'en', lexicon <> 'wordnet', lexicon, id)) AS pos, any_value(pwn30) AS pwn30,
        arg_min(supersense, (lang <> 'en', lexicon <> 'wordnet', lexicon, id)) AS supersense
    FROM aligned.synsets SEMI JOIN touched USING (concept) GROUP BY concept
),
labels AS (
    SELECT concept, arg_min(lemma, (lang <> 'en', lexicon <> 'wordnet', lexicon, synset)) AS label
    FROM aligned.senses SEMI JOIN touched USING (concept) WHERE member = 1 GROUP BY concept
),
definitions AS (
    SELECT concept, arg_min(text, (lang <> 'en', lexicon <> 'wordnet', lexicon, position)) AS definition
    FROM aligned.glosses SEMI JOIN touched USING (concept) GROUP BY concept
)
SELECT concept, pos, label, definition, supersense, pwn30
FROM kinds LEFT JOIN labels USING (concept) LEFT JOIN definitions USING (concept)
ORDER BY concept

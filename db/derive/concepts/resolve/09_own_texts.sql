-- Each gloss and example with its concept. An example of a sense is one of its synset.
CREATE TABLE own_texts AS
WITH
texts AS (
    SELECT true AS gloss, * EXCLUDE attributes, rowid AS place FROM stored.glosses SEMI JOIN changed ON lexicon = source
    UNION ALL BY NAME
    SELECT false AS gloss, * EXCLUDE attributes, rowid AS place FROM stored.examples SEMI JOIN changed ON lexicon = source
),
resolved AS (
    SELECT
        gloss, source AS lexicon, lang, coalesce(y.concept, s.concept) AS concept, coalesce(y.pwn30, s.pwn30) AS pwn30,
        coalesce(y.synset, s.synset) AS synset, text, coalesce(t.synset, t.sense) AS id, line, place,
        t.synset IS NOT NULL AS of_synset
    FROM texts t
    LEFT JOIN visible_synsets y ON y.lexicon = source AND y.id = t.synset
    LEFT JOIN visible_senses s ON s.lexicon = source AND s.id = t.sense
)
SELECT *, CASE
    WHEN text = '' THEN 'blank'
    WHEN concept IS NULL THEN 'dangling-reference'
    WHEN place > min(place) OVER (PARTITION BY gloss, lexicon, synset, lang, text) THEN 'duplicate'
END AS problem
FROM resolved

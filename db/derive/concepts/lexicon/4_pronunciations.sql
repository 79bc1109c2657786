-- The pronunciations of lemmas and forms, sorted for lookup by key.
INSERT INTO aligned.pronunciations
WITH
said AS (
    SELECT lexicon, lang, d.*, d.rowid AS place FROM stored.details d JOIN changed ON lexicon = source
    WHERE element = 'Pronunciation'
),
words AS (
    SELECT lexicon, entry, lemma, key, pos FROM own_senses SEMI JOIN said USING (lexicon, entry) WHERE problem IS NULL
    UNION
    SELECT lexicon, entry, lemma, key, pos FROM borrowed_entries
),
forms AS (
    SELECT source, entry, form AS written, row_number() OVER (PARTITION BY source, entry ORDER BY rowid) AS form
    FROM stored.forms SEMI JOIN (FROM said WHERE form > 0) USING (source, entry)
)
SELECT
    lexicon, lang, lemma, key, pos, written, text, attributes ->> 'variety', attributes ->> 'notation',
    (attributes ->> 'phonemic') IS DISTINCT FROM 'false', attributes ->> 'audio'
FROM said JOIN words USING (lexicon, entry) LEFT JOIN forms USING (source, entry, form)
WHERE form = 0 OR written IS NOT NULL
GROUP BY ALL
ORDER BY lexicon, key, min(place)

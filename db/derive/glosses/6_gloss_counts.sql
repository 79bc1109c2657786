-- The extended gloss: a concept's own words, and at half weight those of the concepts linked to it.
CREATE TEMP VIEW counts AS
WITH own AS (
    SELECT concept, term, n FROM bags JOIN terms USING (key)
)
SELECT concept, term, 100 * n AS hundredths FROM own
UNION ALL
SELECT links.concept, term, 50 * n FROM links JOIN own ON own.concept = other

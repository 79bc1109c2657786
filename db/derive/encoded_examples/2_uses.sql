-- Each example's words, and the places in it of the concept's own lemmas.
CREATE TEMP VIEW uses AS
WITH marked AS (
    SELECT
        row, position, concept, w.text,
        EXISTS (FROM word_senses s WHERE s.concept = texts.concept AND split_part(s.key, ' ', 1) IN (w.key, w.text))
            AND NOT stop AS tagged
    FROM text_words w JOIN texts USING (row)
)
SELECT
    list(text ORDER BY position) AS words,
    list(position ORDER BY position) FILTER (tagged) AS places,
    list(concept) FILTER (tagged) AS concepts
FROM marked
GROUP BY row
HAVING bool_or(tagged)

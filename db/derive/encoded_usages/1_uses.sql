-- Each tagged sentence's words, and the places and concepts of the tagged ones.
CREATE TEMP VIEW uses AS
SELECT
    list(text ORDER BY place) AS words,
    list(place ORDER BY place) FILTER (concept IS NOT NULL) AS places,
    list(concept ORDER BY place) FILTER (concept IS NOT NULL) AS concepts
FROM (
    SELECT *, row_number() OVER (PARTITION BY source, sentence ORDER BY position) - 1 AS place
    FROM tagged_words WHERE lang = getvariable('lang')
)
GROUP BY source, sentence
HAVING count(concept) > 0

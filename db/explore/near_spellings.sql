-- The words that are spelt most like $key: up to one slip in a short word and two in a longer one.
WITH near AS (
    SELECT key, lemma, count, damerau_levenshtein(strip_accents(key), strip_accents($key)) AS slips
    FROM senses
    WHERE lang = $lang AND ($lexicon IS NULL OR lexicon = $lexicon) AND ($pos IS NULL OR pos = $pos)
        AND abs(length(key) - length($key)) <= 2 AND jaro_similarity(key, $key) > 0.5
)
SELECT max(lemma) AS lemma
FROM near
WHERE slips <= if(strlen($key) < 5, 1, 2)
GROUP BY key
ORDER BY min(slips), sum(count) DESC, jaro_winkler_similarity(key, $key) DESC, count(*) DESC, key
LIMIT 5

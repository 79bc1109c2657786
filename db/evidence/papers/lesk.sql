-- Petrolito's Lesk: the terms that a candidate's bag shares with the bags of the sentence's other words.
-- Only words with at most $max_senses senses lend their bags, and terms from a word with one sense weigh $unambiguous.
-- With $weighted, a term counts by its frequency in the bag and by how few of the word's senses have it.
WITH sizes AS (
    SELECT word, count(*) AS senses FROM {choices} GROUP BY word
),
terms AS MATERIALIZED (
    SELECT word, slot, senses, term, n, count(*) OVER (PARTITION BY word, term) AS sharing
    FROM {choices} JOIN sizes USING (word) JOIN bags USING (concept)
    WHERE kind = $bag
),
context AS (
    SELECT sentence, term, count(*) AS lenders, count_if(senses = 1) AS sure_lenders
    FROM (SELECT DISTINCT sentence, word FROM {tokens})
    JOIN (SELECT DISTINCT word, senses, term FROM terms WHERE senses <= $max_senses) USING (word)
    GROUP BY ALL
),
shared AS (
    -- A word that lends is one of the lenders of each of its own terms.
    SELECT
        token, slot, term,
        CASE WHEN sure_lenders > (senses = 1)::INTEGER THEN $unambiguous ELSE 1 END
            * CASE WHEN $weighted THEN n * (1 + log2(senses / sharing)) ELSE 1 END AS weight
    FROM {tokens} JOIN terms USING (word) JOIN context USING (sentence, term)
    WHERE target AND lenders > (senses <= $max_senses)::INTEGER
)
SELECT token, slot, sum((1e6 * weight)::BIGINT) / 1e6 AS score, list(term ORDER BY weight DESC, term) AS words
FROM shared
GROUP BY token, slot

-- Petrolito's paradigmatic overlap: how many of a word's embedding neighbours are lemmas of the candidate, or of
-- its antonyms, hypernyms, hyponyms or co-hyponyms.
WITH hypernyms AS MATERIALIZED (
    SELECT concept, ancestor AS hypernym FROM ancestors WHERE depth = 1
),
antonyms AS (
    SELECT source AS concept, target AS antonym FROM sense_relations WHERE type = 'antonym'
    UNION
    SELECT source, target FROM relations WHERE type = 'antonym'
),
-- A hypernym may have hundreds of hyponyms, so the two sides meet at it: "this concept" or "one below it".
sought AS (
    SELECT word, slot, concept, unnest([false, true]) AS below FROM {choices}
    UNION ALL
    SELECT word, slot, hypernym, unnest([false, true]) FROM {choices} JOIN hypernyms USING (concept)
    UNION ALL
    SELECT word, slot, antonym, false FROM {choices} JOIN antonyms USING (concept)
),
offered AS (
    SELECT word, neighbour, rank, concept, false AS below FROM neighbour_senses
    UNION ALL
    SELECT word, neighbour, rank, hypernym, true FROM neighbour_senses JOIN hypernyms USING (concept)
),
overlap AS (
    SELECT word, slot, count(*) AS score, list(neighbour ORDER BY rank, neighbour) AS words
    FROM (SELECT word, slot, neighbour, min(rank) AS rank FROM sought JOIN offered USING (word, concept, below) GROUP BY ALL)
    GROUP BY word, slot
)
SELECT token, slot, score, words FROM {tokens} JOIN overlap USING (word) WHERE target

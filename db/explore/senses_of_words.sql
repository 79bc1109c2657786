-- The senses of the $words that the queries may be, each concept once. $words is JSON, with a list per column.
WITH
words AS (
    SELECT unnest(index) AS index, unnest(key) AS key, unnest(pos) AS pos, generate_subscripts(key, 1) AS place
    FROM (SELECT unnest(from_json($words, '{"index": ["INTEGER"], "key": ["VARCHAR"], "pos": ["VARCHAR"]}')))
),
ranked AS (
    SELECT index, place, key, lexicon, synset, member, if($lexicon IS NULL, merged_rank, rank) AS rank
    FROM words JOIN query_table($word_senses) USING (key, pos)
    WHERE if($lexicon IS NULL, merged_rank IS NOT NULL, lexicon = $lexicon)
    QUALIFY place = min(place) OVER (PARTITION BY index, concept)
)
SELECT index, place, concept, lemma, pos, lang, lexicon, synset, sense_key, ranked.rank, count, frames
FROM ranked JOIN senses USING (key, lexicon, synset, member)
WHERE lang = $lang

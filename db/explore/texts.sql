-- What every wordnet says of each of the $concepts: definitions, examples and words, by language, each once.
WITH
wanted AS (SELECT DISTINCT unnest(from_json($concepts, '["BIGINT"]')) AS concept),
said AS (
    SELECT concept, 'definitions' AS kind, lang, lexicon, position, text FROM glosses SEMI JOIN wanted USING (concept)
    UNION ALL
    SELECT concept, 'examples', lang, lexicon, position, text FROM examples SEMI JOIN wanted USING (concept)
    UNION ALL
    SELECT concept, 'lemmas', lang, lexicon, member, lemma FROM senses SEMI JOIN wanted USING (concept)
),
heard AS (
    -- What a wordnet says in another language than its own is usually a copy, so it only fills gaps.
    SELECT said.*
    FROM said JOIN lexicons USING (lexicon)
    QUALIFY said.lang = lexicons.lang OR NOT bool_or(said.lang = lexicons.lang) OVER (PARTITION BY concept, kind, said.lang)
),
once AS (
    SELECT concept, kind, lang, text, min((lexicon <> 'wordnet', lexicon, position)) AS place FROM heard GROUP BY ALL
),
listed AS (
    SELECT concept, kind, {key: lang, value: list(text ORDER BY place, text)} AS entry FROM once GROUP BY concept, kind, lang
)
SELECT
    concept,
    map_from_entries(list_sort(coalesce(list(entry) FILTER (kind = 'definitions'), []))) AS definitions,
    map_from_entries(list_sort(coalesce(list(entry) FILTER (kind = 'examples'), []))) AS examples,
    map_from_entries(list_sort(coalesce(list(entry) FILTER (kind = 'lemmas'), []))) AS lemmas
FROM wanted LEFT JOIN listed USING (concept)
GROUP BY concept

-- A language's senses depend on its wordnets and tagged corpora, and on how common English says concepts are.
WITH parts AS (
    SELECT lang, fingerprint FROM lexicons
    UNION ALL
    SELECT lang, fingerprint FROM analysed.builds WHERE kind = 'tagged' AND lang IN (SELECT lang FROM lexicons)
),
english AS (
    SELECT sum(hash(lexicon, concept, count)) AS counts FROM senses WHERE lang = 'en' AND count > 0
)
SELECT lang, md5(concat(string_agg(fingerprint ORDER BY fingerprint), any_value(counts)))
FROM parts, english
GROUP BY lang

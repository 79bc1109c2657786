-- A language's senses depend on its wordnets, and on how common English says concepts are.
WITH english AS (
    SELECT sum(hash(lexicon, concept, count)) AS counts FROM senses WHERE lang = 'en' AND count > 0
)
SELECT lang, md5(concat(string_agg(fingerprint ORDER BY lexicon), any_value(counts)))
FROM lexicons, english
GROUP BY lang

-- A language's glosses depend on its wordnets, and on what other wordnets say in it of concepts that those leave bare.
WITH guests AS (
    SELECT g.lang, sum(hash(concept, text)) AS texts
    FROM glosses g JOIN lexicons l USING (lexicon)
    WHERE g.lang != l.lang AND (g.lang, concept) NOT IN (
        SELECT (lang, concept) FROM glosses SEMI JOIN lexicons USING (lexicon, lang)
    )
    GROUP BY g.lang
)
SELECT lang, md5(concat(string_agg(fingerprint ORDER BY lexicon), any_value(texts)))
FROM lexicons LEFT JOIN guests USING (lang)
GROUP BY lang

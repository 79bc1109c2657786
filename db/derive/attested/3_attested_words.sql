-- How often each content lemma occurs in each of those sentences.
CREATE TABLE attested_words AS
SELECT row, key, count(*)::INTEGER AS n FROM text_words WHERE NOT stop GROUP BY ALL ORDER BY row

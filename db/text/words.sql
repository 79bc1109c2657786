-- A language's words, grouped by all that is said of them. The keys are one string, which reaches Python several
-- times as fast as a list does. An acronym is a word that is only written in capitals.
WITH words AS (
    SELECT key, pos, sum(count)::INTEGER AS count, count(*)::INTEGER AS senses,
        bool_and(lemma != key AND lemma = upper(lemma) AND lemma != lower(lemma)) AS acronym
    FROM senses
    WHERE lang = $lang AND pos IN ('n', 'v', 'a', 'r')
    GROUP BY ALL
)
SELECT pos, count, senses, acronym, string_agg(key, chr(10)) AS keys
FROM words
GROUP BY ALL

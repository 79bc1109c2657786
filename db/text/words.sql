-- A language's words: a row for each part of speech, with lists that run in step. The keys are one string, which
-- reaches Python several times as fast as a list does. An acronym is a word that is only written in capitals.
WITH words AS (
    SELECT key, pos, sum(count)::INTEGER AS count, count(*)::INTEGER AS senses,
        bool_and(lemma = upper(lemma) AND lemma != lower(lemma)) AS acronym
    FROM senses
    WHERE lang = $lang AND pos IN ('n', 'v', 'a', 'r')
    GROUP BY ALL
)
SELECT pos, string_agg(key, chr(10)) AS keys, list(count) AS counts, list(senses) AS senses,
    coalesce(list(key) FILTER (acronym), []) AS acronyms
FROM words
GROUP BY pos

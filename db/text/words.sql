-- A language's words by part of speech, with how common each is: its tagged count, and as a fraction its
-- number of senses. Each list is one string, which reaches Python several times as fast as rows do.
WITH words AS (
    SELECT key, pos, sum(count) + least(count(*), 999) / 1000 AS weight
    FROM senses
    WHERE lang = $lang
    GROUP BY ALL
)
SELECT pos, string_agg(key, chr(10)), string_agg(weight, ' ')
FROM words
GROUP BY pos

-- The words of a user's glossaries: small wordnets that were loaded from a table.
WITH stated AS (
    SELECT key, pos, count(*) OVER (PARTITION BY lexicon) AS size
    FROM senses
    WHERE lang = $lang AND lexicon IN (SELECT source FROM sources WHERE format = 'table')
)
SELECT DISTINCT key, pos FROM stated WHERE size < $limit

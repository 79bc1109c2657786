-- How many of a gold set's sense names each wordnet of a language has as its own, the best match first.
-- A later wordnet may have all of them and more senses besides, so of equals the smaller is the match.
WITH names AS (SELECT unnest(from_json($names, '["VARCHAR"]')) AS name)
SELECT
    lexicon,
    count(DISTINCT sense_key) FILTER (sense_key IN (FROM names))
    + count(*) FILTER (synset IN (FROM names) OR sense IN (FROM names)) AS named
FROM senses
WHERE lang = $lang
GROUP BY lexicon
ORDER BY named DESC, count(*), lexicon

-- The terms that each content word stands for in its own language: its lemma, and the parts of a multiword.
CREATE OR REPLACE TEMP VIEW word_terms AS
SELECT word, term, idf AS weight
FROM (
    SELECT word, unnest(list_distinct(list_prepend(key, split(key, ' ')))) AS key
    FROM (SELECT DISTINCT word, key FROM surroundings)
)
JOIN terms USING (key)

-- Each wordnet with its language, its base, its number of hypernym links, and whether it states any relation.
-- Of the English ones, WordNet 3.0 comes first, and then the one with a hierarchy that has most of its synsets.
WITH
linked AS (SELECT lexicon, count(*) AS links FROM aligned.hypernyms GROUP BY lexicon),
english AS (SELECT lexicon, count(pwn30) AS shared FROM aligned.synsets WHERE lang = 'en' GROUP BY lexicon)
SELECT
    lexicon, lang, extends, coalesce(links, 0),
    lexicon IN (SELECT DISTINCT lexicon FROM aligned.relations)
        OR lexicon IN (SELECT DISTINCT lexicon FROM aligned.sense_relations)
FROM aligned.lexicons
JOIN stored.sources ON source = lexicon
LEFT JOIN linked USING (lexicon)
LEFT JOIN english USING (lexicon)
ORDER BY lexicon <> 'wordnet', links IS NULL, shared DESC, links DESC, lexicon

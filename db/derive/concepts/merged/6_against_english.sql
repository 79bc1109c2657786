-- What the wordnets say that English does not. English is WordNet 3.0, else the English wordnet with the most links.
DELETE FROM aligned.problems WHERE code IN ('reversed-hypernym', 'other-hypernym', 'unknown-ili', 'concept-pos');
INSERT INTO aligned.problems
WITH RECURSIVE
english AS (
    SELECT lexicon FROM aligned.hypernyms
    WHERE lexicon IN (SELECT source FROM stored.sources WHERE lang = 'en' AND extends IS NULL AND format <> 'table')
    GROUP BY lexicon ORDER BY lexicon <> 'wordnet', count(*) DESC, lexicon LIMIT 1
),
links AS MATERIALIZED (SELECT source, target FROM aligned.hypernyms SEMI JOIN english USING (lexicon)),
placed AS (SELECT source AS concept FROM links UNION SELECT target FROM links),
others AS MATERIALIZED (
    FROM (FROM aligned.hypernyms ANTI JOIN english USING (lexicon)) ANTI JOIN links USING (source, target)
    WHERE source IN (FROM placed) AND target IN (FROM placed) AND source <> target
),
above AS (
    SELECT unnest([source, target]) AS concept, unnest([source, target]) AS ancestor FROM others
    UNION
    SELECT concept, target FROM above JOIN links ON source = ancestor
),
-- WordNet 3.0's ILIs are known with nothing loaded.
newer AS MATERIALIZED (
    SELECT lexicon, lang, id, pos, concept FROM aligned.synsets WHERE pwn30 IS NULL AND concept < 4294967296
),
doubted AS (
    SELECT y.lexicon, y.id, y.pos, y.concept, min(e.pos) AS english_pos
    FROM newer y LEFT JOIN (FROM newer WHERE lang = 'en') e USING (concept)
    WHERE y.lang <> 'en'
    GROUP BY ALL
    HAVING english_pos <> y.pos OR english_pos IS NULL AND y.concept NOT IN (SELECT ili FROM stored.ilis)
)
SELECT lexicon, if(up.concept IS NULL, 'other-hypernym', 'reversed-hypernym'), id, line, concat(
    id, ' puts ', coalesce(a.pwn30, 'i' || source), ' under ', coalesce(b.pwn30, 'i' || target),
    ', but ', (FROM english), if(up.concept IS NULL, ' has it elsewhere', ' has them the other way round')
)
FROM others
ANTI JOIN above down ON down.concept = source AND down.ancestor = target
LEFT JOIN above up ON up.concept = target AND up.ancestor = source
LEFT JOIN aligned.pwn30 a ON a.concept = source
LEFT JOIN aligned.pwn30 b ON b.concept = target
UNION ALL
SELECT lexicon, if(english_pos IS NULL, 'unknown-ili', 'concept-pos'), id, line, if(
    english_pos IS NULL, concat(id, ' has the ILI i', doubted.concept, ', which no English wordnet or ILI list here has'),
    concat(id, ' is ', doubted.pos, ', but its ILI i', doubted.concept, ' is ', english_pos, ' in English')
)
FROM doubted JOIN stored.synsets ON source = lexicon AND synset = id

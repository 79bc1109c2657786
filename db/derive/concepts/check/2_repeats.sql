-- What a lexicon states twice. A table may repeat a cell in each row of a synset, so its reader checks rows.
INSERT INTO aligned.problems
WITH
lmf AS (SELECT lexicon FROM changed WHERE format = 'wn-lmf'),
strict AS (SELECT lexicon FROM changed WHERE format <> 'table'),
ids AS (
    SELECT lexicon, lexicon AS id, NULL AS line FROM lmf
    UNION ALL SELECT lexicon, id, line FROM own_synsets SEMI JOIN lmf USING (lexicon)
    UNION ALL SELECT lexicon, sense, line FROM own_senses SEMI JOIN lmf USING (lexicon)
    UNION ALL SELECT source, entry, line FROM stored.entries WHERE source IN (FROM lmf)
    UNION ALL SELECT source, attributes ->> 'id', line FROM stored.forms WHERE source IN (FROM lmf)
    UNION ALL
    SELECT source, attributes ->> 'id', line FROM stored.details
    WHERE source IN (FROM lmf) AND element = 'SyntacticBehaviour'
),
glosses AS NOT MATERIALIZED (FROM own_texts WHERE gloss AND problem IS NULL)
SELECT lexicon, 'duplicate', id, line, 'a second synset has the id ' || id FROM own_synsets WHERE repeated
UNION ALL
SELECT lexicon, 'duplicate-id', id, max(line), concat(count(*), ' elements have the id ', id)
FROM ids WHERE id IS NOT NULL GROUP BY lexicon, id HAVING count(*) > 1
UNION ALL
SELECT lexicon, 'duplicate', id, line, concat(
    synset_id, ' already has the word ', written, if(format = 'wn-lmf', ', as ' || first(sense) OVER word, '')
)
FROM own_senses SEMI JOIN (FROM own_senses SEMI JOIN strict USING (lexicon) WHERE problem = 'duplicate')
    USING (lexicon, synset_id, pos)
-- Words that differ by a mark are not the makers' mistake.
WINDOW word AS (PARTITION BY lexicon, synset_id, pos, replace(written, '_', ' ') ORDER BY place)
QUALIFY problem = 'duplicate' AND row_number() OVER word > 1
UNION ALL
SELECT lexicon, problem, id, line, concat(id, ' already has this ', if(gloss, 'gloss', 'example'))
FROM own_texts SEMI JOIN strict USING (lexicon) WHERE problem = 'duplicate'
UNION ALL
SELECT lexicon, 'duplicate', id, line, concat(type, ' from ', id, ' to ', target_id, ' is stated twice')
FROM own_relations SEMI JOIN (FROM own_relations SEMI JOIN strict USING (lexicon) WHERE problem = 'duplicate')
    USING (lexicon, id, type, target_id)
QUALIFY place > min(place) OVER (PARTITION BY lexicon, id, type, target_id, attributes ->> 'dc:type')
UNION ALL
SELECT lexicon, 'shared-ili', id, line, concat(
    id, if(ili IS NULL, ' aligns to', ' has'), ' the ILI i', concept, ', as ', if(id = first, last, first), ' does'
)
FROM own_synsets JOIN (
    SELECT lexicon, concept, min(id) AS first, max(id) AS last
    FROM own_synsets WHERE NOT external GROUP BY ALL HAVING first <> last
) USING (lexicon, concept)
WHERE NOT external
UNION ALL
SELECT lexicon, 'shared-definition', id, line, concat(id, ' has the same definition as ', if(id = first, last, first))
FROM glosses JOIN (
    SELECT lexicon, text, min(id) AS first, max(id) AS last
    FROM glosses SEMI JOIN (SELECT lexicon, text FROM glosses GROUP BY ALL HAVING count(*) > 1) USING (lexicon, text)
    GROUP BY ALL HAVING first <> last
) USING (lexicon, text)

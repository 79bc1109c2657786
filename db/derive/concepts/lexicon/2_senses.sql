-- The senses, ranked per word by stated order, then count, then place in the file; sorted for lookup by key.
-- Spellings that share a key and a synset (Earth, earth) share a rank, and the first has the count.
INSERT INTO aligned.senses
WITH
counts AS (
    SELECT source AS lexicon, sense, sum(count)::BIGINT AS count
    FROM stored.counts SEMI JOIN changed ON lexicon = source GROUP BY ALL
),
frames AS (
    SELECT source AS lexicon, sense, list_sort(list(DISTINCT text)) AS frames
    FROM stored.frames SEMI JOIN changed ON lexicon = source GROUP BY ALL
),
-- WN-LMF lists a synset's members by sense or by entry.
listings AS MATERIALIZED (
    SELECT lexicon, id AS synset_id, name, min(listed) AS listed
    FROM (
        SELECT lexicon, id, unnest(members) AS name, generate_subscripts(members, 1) AS listed
        FROM (SELECT lexicon, id, string_split(members, ' ') AS members FROM visible_synsets WHERE members LIKE '% %')
    )
    GROUP BY ALL
),
good AS (
    SELECT s.*, count, coalesce(by_sense.listed, by_entry.listed) AS listed
    FROM own_senses s
    LEFT JOIN counts USING (lexicon, sense)
    LEFT JOIN listings by_sense ON by_sense.lexicon = s.lexicon AND by_sense.synset_id = s.synset_id AND by_sense.name = sense
    LEFT JOIN listings by_entry ON by_entry.lexicon = s.lexicon AND by_entry.synset_id = s.synset_id AND by_entry.name = entry
    WHERE problem IS NULL
),
meanings AS (
    SELECT
        lexicon, key, pos, synset, min(place) AS first, coalesce(max(count), 0) AS count,
        row_number() OVER word AS rank, bool_or(min(n) IS NOT NULL OR coalesce(max(count), 0) > 0) OVER word AS ordered
    FROM good
    GROUP BY lexicon, key, pos, synset
    WINDOW word AS (
        PARTITION BY lexicon, key, pos ORDER BY min(n), coalesce(max(count), 0) DESC, min(place)
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
    )
)
SELECT
    lexicon, lang, lemma, key, pos, rank, synset, concept, pwn30, sense_key,
    if(place = first, meanings.count, 0), ordered,
    place - start + 1,
    row_number() OVER (PARTITION BY lexicon, synset ORDER BY listed, place) AS member,
    if(format = 'wn-lmf', sense, NULL), marker, coalesce(frames, []), always
FROM good
JOIN meanings USING (lexicon, key, pos, synset)
JOIN (SELECT lexicon, min(place) AS start FROM own_senses GROUP BY lexicon) USING (lexicon)
LEFT JOIN frames USING (lexicon, sense)
ORDER BY lexicon, key, pos, rank, member

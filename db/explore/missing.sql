-- A builder's to-do list: each wordnet's synsets that lack a gloss or, if asked, an example, and the concepts that
-- it lacks a word for. What an extension of it gives, such as a worksheet that was filled in, is no longer lacking.
-- The commonest come first: by count in tagged text, then by how many wordnets have a word for them.
WITH
chosen AS (SELECT lexicon, lang FROM lexicons WHERE list_contains($lexicons, lexicon)),
commonness AS (
    SELECT *, row_number() OVER (ORDER BY count DESC, wordnets DESC, concept) AS standing
    FROM (
        SELECT concept, max(count)::BIGINT AS count, count(*) AS wordnets
        FROM (SELECT concept, sum(count) AS count FROM senses GROUP BY concept, lexicon)
        GROUP BY concept
    )
    JOIN (SELECT concept, pos, pwn30, label FROM concepts) USING (concept)
    WHERE coalesce(pos = $pos, true)
),
worded AS (SELECT DISTINCT lexicon, lang, synset, concept FROM senses SEMI JOIN chosen USING (lexicon)),
extensions AS (SELECT lexicon, lang, extends FROM lexicons WHERE extends IN (SELECT lexicon FROM chosen)),
supplied AS (
    SELECT extends AS lexicon, 'word' AS lacks, concept FROM senses JOIN extensions USING (lexicon, lang)
    UNION ALL SELECT extends, 'gloss', concept FROM glosses JOIN extensions USING (lexicon, lang)
    UNION ALL SELECT extends, 'example', concept FROM examples JOIN extensions USING (lexicon, lang)
),
gaps AS (
    SELECT lexicon, lang, 'gloss' AS lacks, concept, synset
    FROM worded ANTI JOIN glosses USING (lexicon, lang, synset)
    WHERE coalesce($lacks, 'gloss') = 'gloss'
    UNION ALL
    SELECT lexicon, lang, 'aligned gloss', concept, synset
    FROM worded ANTI JOIN glosses USING (concept)
    WHERE $lacks = 'aligned gloss'
    UNION ALL
    SELECT lexicon, lang, 'example', concept, synset
    FROM worded ANTI JOIN examples USING (lexicon, lang, synset)
    WHERE $lacks = 'example'
    UNION ALL
    SELECT lexicon, lang, 'word', concept, NULL
    FROM chosen CROSS JOIN commonness ANTI JOIN worded USING (lexicon, concept)
    WHERE coalesce($lacks, 'word') = 'word'
),
placed AS (
    SELECT gaps.*, standing FROM gaps ANTI JOIN supplied USING (lexicon, lacks, concept) JOIN commonness USING (concept)
),
-- Finding where each list ends spares sorting millions of gaps to show a few.
ends AS (SELECT lexicon, lacks, min(standing, least(greatest($limit, 1), 100000))[$limit] AS last FROM placed GROUP BY ALL),
listed AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY lexicon, lacks ORDER BY standing, synset) AS place
    FROM (FROM placed JOIN ends USING (lexicon, lacks) WHERE standing <= coalesce(last, standing))
    JOIN commonness USING (concept, standing)
    QUALIFY place <= coalesce($limit, place)
),
words AS (
    SELECT lexicon, synset, string_agg(lemma, ', ' ORDER BY member) AS lemmas
    FROM senses SEMI JOIN listed USING (lexicon, synset) GROUP BY ALL
),
offered AS (
    -- The best gloss is another wordnet's in the same language, else the English one, else the longest.
    SELECT
        wanted.lang, concept, string_agg(DISTINCT g.lang, ' ' ORDER BY g.lang) AS gloss_langs,
        arg_min(
            {text: text, lang: g.lang},
            (g.lang <> wanted.lang, g.lang <> 'en', g.lexicon <> 'wordnet', position, -length(text), text, g.lang)
        ) AS best
    FROM (SELECT DISTINCT lang, concept FROM listed) wanted JOIN glosses g USING (concept)
    GROUP BY ALL
)
SELECT
    lexicon, lacks, pos, concept, pwn30, synset, coalesce(lemmas, label) AS lemmas, count, wordnets,
    best.text AS gloss, best.lang AS gloss_lang, gloss_langs
FROM listed LEFT JOIN words USING (lexicon, synset) LEFT JOIN offered USING (lang, concept)
ORDER BY lexicon, lacks, place

-- Each concept of the wordnets in $lexicons as an encoder reads it: "lemmas: definition; examples".
-- Each part is in English if it can be. It has at most $examples examples.
WITH chosen AS (
    SELECT lexicon, lang, (lang != 'en', lang) AS preference FROM lexicons WHERE lexicon IN $lexicons
),
words AS (
    SELECT concept, string_agg(lemma, ', ' ORDER BY member, lemma) AS lemmas
    FROM (
        SELECT concept, lemma, min(member) AS member
        FROM senses JOIN chosen USING (lexicon)
        GROUP BY concept, lemma, preference
        QUALIFY rank() OVER (PARTITION BY concept ORDER BY preference) = 1
    )
    GROUP BY concept
),
definitions AS (
    SELECT concept, arg_min(text, (preference, position, lexicon)) AS definition
    FROM glosses JOIN chosen USING (lexicon, lang) GROUP BY concept
),
uses AS (
    SELECT concept, nullif(array_to_string(list(text ORDER BY position, text)[:$examples], '; '), '') AS examples
    FROM (
        SELECT concept, text, min(position) AS position
        FROM examples SEMI JOIN chosen USING (lexicon, lang) WHERE lang = 'en' GROUP BY ALL
    )
    GROUP BY concept
)
SELECT concept, concat_ws('; ', nullif(concat_ws(': ', lemmas, definition), ''), examples) AS text, supersense
FROM words
FULL JOIN definitions USING (concept)
LEFT JOIN uses USING (concept)
JOIN (SELECT concept, supersense FROM concepts) USING (concept)
ORDER BY concept

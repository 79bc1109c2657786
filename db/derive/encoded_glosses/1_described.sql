-- Each concept as the encoder reads it: its lemmas, then its definition.
CREATE TEMP VIEW described AS
WITH lemmas AS (
    SELECT concept, string_agg(lemma, ', ' ORDER BY member, lemma) AS lemmas
    FROM word_senses WHERE merged_rank IS NOT NULL GROUP BY concept
),
definitions AS (
    SELECT concept, arg_min(text, (position, lexicon)) AS definition
    FROM glosses SEMI JOIN lexicons USING (lexicon, lang)
    WHERE lang = getvariable('lang')
    GROUP BY concept
)
SELECT concept, concat_ws(': ', lemmas, definition) AS text FROM lemmas FULL JOIN definitions USING (concept)

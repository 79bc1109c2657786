-- Each content word with the cues around it. `span` is its sentence, or a part of a very long one.
-- The windows name no order, so they stream through `tokens` in the order that it was written.
CREATE TEMP TABLE surroundings AS
WITH classed AS (
    SELECT
        *,
        CASE WHEN upos = 'PUNCT' THEN '.' ELSE lower(text) END AS form,
        coalesce(pos, CASE WHEN upos = 'PUNCT' THEN '.' WHEN upos = 'AUX' THEN 'v' ELSE upos END, '?') AS class
    FROM tokens
),
placed AS (
    SELECT
        token, block, sentence, word, key, pos, target, upos, form,
        place > 0 AND text != form AS capital,
        text = form AS lower_case,
        (token - place % 128)::INTEGER AS span,
        CASE WHEN place > 0 THEN lag(form) OVER () ELSE '.' END AS before,
        CASE WHEN place > 1 THEN lag(form, 2) OVER () ELSE '.' END AS two_before,
        CASE WHEN place > 0 THEN lag(class) OVER () ELSE '.' END AS class_before,
        CASE WHEN lead(sentence) OVER () = sentence THEN lead(form) OVER () ELSE '.' END AS after,
        CASE WHEN lead(sentence) OVER () = sentence THEN lead(class) OVER () ELSE '.' END AS class_after,
        CASE WHEN lead(sentence, 2) OVER () = sentence THEN lead(form, 2) OVER () ELSE '.' END AS two_after,
        CASE WHEN lead(sentence, 2) OVER () = sentence THEN lead(class, 2) OVER () ELSE '.' END AS class_two_after
    FROM classed
)
SELECT * FROM placed WHERE pos IS NOT NULL

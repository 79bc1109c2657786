-- Each content word with what stands around it. `span` is its sentence, or a part of a very long one.
-- `key_hash` stands for `key` in joins: a column of numbers is scanned many times faster than one of strings.
-- The windows name no order, so they stream through the tokens in the order that they are given.
SELECT
    token, block, word, key, hash(key) AS key_hash, pos, target, first_use, form,
    upos IS NOT DISTINCT FROM 'PROPN' AS is_name,
    place > 0 AND text != form AS capital,
    text = form AS lower_case,
    (token - place % 128)::INTEGER AS span,
    if(place > 0, before, '.') AS before,
    if(place > 1, two_before, '.') AS two_before,
    if(place > 0, class_before, '.') AS class_before,
    if(next_place > 0, after, '.') AS after,
    if(next_place > 0, class_after, '.') AS class_after,
    if(second_place > 1, two_after, '.') AS two_after,
    if(second_place > 1, class_two_after, '.') AS class_two_after
FROM (
    SELECT
        *,
        lag(form) OVER () AS before, lag(form, 2) OVER () AS two_before, lag(class) OVER () AS class_before,
        lead(form) OVER () AS after, lead(form, 2) OVER () AS two_after,
        lead(class) OVER () AS class_after, lead(class, 2) OVER () AS class_two_after,
        lead(place) OVER () AS next_place, lead(place, 2) OVER () AS second_place
    FROM (
        SELECT
            *,
            if(upos = 'PUNCT', '.', lower(text)) AS form,
            coalesce(pos, CASE upos WHEN 'PUNCT' THEN '.' WHEN 'AUX' THEN 'v' ELSE upos END, '?') AS class
        FROM {tokens:inline}
    )
)
WHERE pos IS NOT NULL

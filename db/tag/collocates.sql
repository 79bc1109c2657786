-- What stands around each ambiguous word. From `form` on, each column is a cue of that name.
-- `key_before` and `key_after` are the nearest content words, such as a verb's subject and object.
SELECT
    token, word,
    form, before, after, two_before, two_after, class_before,
    class_after || ' ' || class_two_after AS classes_after,
    if(span_before = span, key_before, '.') AS key_before,
    if(span_after = span, key_after, '.') AS key_after
FROM (
    SELECT
        *,
        lag(key) OVER () AS key_before, lag(span) OVER () AS span_before,
        lead(key) OVER () AS key_after, lead(span) OVER () AS span_after
    FROM {surroundings}
)
WHERE first_use IS NOT NULL

-- What no message of a shared server may say: where any source was read from, and what those but wordnets are called.
SELECT name FROM (
    SELECT origin AS name FROM sources WHERE origin LIKE '%/%'
    UNION
    SELECT unnest([source, label]) FROM sources WHERE kind != 'wordnet'
)
WHERE name != ''

-- For each kind of fact: how many each side has, and how many differ.
SELECT
    kind::VARCHAR AS kind, old, new,
    coalesce(added, 0) AS added, coalesce(removed, 0) AS removed, coalesce(changed, 0) AS changed
FROM (SELECT kind, count(*) FILTER (in_old) AS old, count(*) FILTER (in_new) AS new FROM facts GROUP BY kind) sides
LEFT JOIN (
    SELECT
        kind, count(*) FILTER (change = 'added') AS added, count(*) FILTER (change = 'removed') AS removed,
        count(*) FILTER (change = 'changed') AS changed
    FROM changes GROUP BY kind
) USING (kind)
ORDER BY sides.kind

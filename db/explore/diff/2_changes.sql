-- The facts that only one side has. A gloss that went and one that came are one that changed, and a concept
-- that both have changed if anything about it did.
CREATE TEMP TABLE changes AS
WITH
odd AS (FROM facts WHERE in_old <> in_new),
paired AS (
    SELECT kind, concept, target, min(text) FILTER (in_old) AS old, min(text) FILTER (in_new) AS new
    FROM (SELECT *, row_number() OVER (PARTITION BY concept, in_old ORDER BY text) AS pair FROM odd WHERE kind = 'gloss')
    GROUP BY kind, concept, target, pair
)
SELECT CASE WHEN old IS NULL THEN 'added' WHEN new IS NULL THEN 'removed' ELSE 'changed' END AS change, * FROM paired
UNION ALL
SELECT if(in_new, 'added', 'removed'), kind, concept, target, if(in_old, text, NULL), if(in_new, text, NULL)
FROM odd WHERE kind <> 'gloss'
UNION ALL
SELECT 'changed', kind, concept, NULL, NULL, NULL
FROM facts SEMI JOIN odd USING (concept) WHERE kind = 'concept' AND in_old AND in_new

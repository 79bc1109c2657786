-- The rows of `learnt` that a concept's vector is the mean of: its own, or else those of its links.
SELECT concept, row FROM learnt SEMI JOIN words USING (concept)
UNION ALL
SELECT links.concept, row
FROM (FROM links SEMI JOIN words USING (concept) ANTI JOIN learnt USING (concept)) links
JOIN learnt ON learnt.concept = other

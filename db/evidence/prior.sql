-- How likely a sense is before its context is read: its count, its concept's count in English, and how
-- central the word is to the concept.
SELECT
    choice,
    ln(count + 0.5) AS count,
    ln(familiarity + 0.5) AS concept_count,
    ln(member) AS member,
    ln(synonyms) AS synonyms,
    ln(1 + coalesce(degree, 0)) AS degree
FROM {choices} LEFT JOIN {degrees} USING (concept)

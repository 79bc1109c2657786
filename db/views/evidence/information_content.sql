-- A row per noun and verb concept of each source of information content.
SELECT
    source,  -- The source of the counts
    concept,  -- The concept
    count,  -- How often it or a concept below it was seen
    total,  -- The sum of the counts of the roots of its part of speech
    CASE WHEN count > 0 THEN ln(total / count) END AS ic,  -- Its information content; null if it was never seen
    source = (
        SELECT arg_min(source, (source != 'ic-semcor', source)) FROM stored.sources WHERE kind = 'information-content'
    ) AS preferred  -- Whether this source is the default: ic-semcor, else the first by id
FROM stored.information_content

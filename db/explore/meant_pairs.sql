-- Each pair of concepts that a row of `asked` may mean. A side has its concept already, or else a name whose
-- concepts `a_meanings` or `b_meanings` lists, likeliest first.
CREATE TEMP TABLE meant AS
SELECT
    index, coalesce(a_concept, x.concept) AS a, coalesce(b_concept, y.concept) AS b,
    coalesce(x.place, 0) AS a_place, coalesce(y.place, 0) AS b_place
FROM asked
LEFT JOIN a_meanings x ON x.name = a_name
LEFT JOIN b_meanings y ON y.name = b_name

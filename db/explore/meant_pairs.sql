-- Each pair of concepts that a pair of words or names may mean. $a and $b list the pairs' two sides by number,
-- and $sides and $meanings list each number with each of its concepts, likeliest first.
CREATE TEMP TABLE meant AS
WITH
asked AS (
    SELECT unnest(a) AS a, unnest(b) AS b, generate_subscripts(a, 1) AS index
    FROM (SELECT from_json($a, '["INTEGER"]') AS a, from_json($b, '["INTEGER"]') AS b)
),
meanings AS MATERIALIZED (
    SELECT unnest(side) AS side, unnest(concept) AS concept, generate_subscripts(side, 1) AS place
    FROM (SELECT from_json($sides, '["INTEGER"]') AS side, from_json($meanings, '["BIGINT"]') AS concept)
)
SELECT index, x.concept AS a, y.concept AS b, x.place AS a_place, y.place AS b_place
FROM asked LEFT JOIN meanings x ON x.side = asked.a LEFT JOIN meanings y ON y.side = asked.b

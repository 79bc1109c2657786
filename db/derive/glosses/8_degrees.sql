-- How many concepts each concept is linked to.
CREATE TABLE degrees AS SELECT concept, count(*)::INTEGER AS degree FROM links GROUP BY concept ORDER BY concept

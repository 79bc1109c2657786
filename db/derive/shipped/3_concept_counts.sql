-- How often each concept was used, in any of its words.
CREATE TABLE concept_counts AS SELECT concept, sum(uses)::INTEGER AS uses FROM sense_counts GROUP BY concept ORDER BY concept

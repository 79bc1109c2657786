-- Add the senses that are tagged in definitions and examples to the bags of some concepts.
INSERT INTO bags
SELECT tags.concept, $kind, tagged_concept, count(*)
FROM gloss_tags tags SEMI JOIN query_table($concepts) USING (concept)
GROUP BY ALL

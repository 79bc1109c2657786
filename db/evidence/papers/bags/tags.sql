-- Add the senses that are tagged in definitions and examples to the bags of some concepts, named for a reader.
INSERT INTO bags
SELECT tags.concept, $kind, concat_ws(' ', tagged.label, coalesce(tagged.pwn30, tagged_concept::VARCHAR)), count(*)
FROM gloss_tags tags
SEMI JOIN {concepts} USING (concept)
JOIN concepts tagged ON tagged.concept = tagged_concept
GROUP BY ALL

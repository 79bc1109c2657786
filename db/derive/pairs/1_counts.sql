-- The words that each concept is known to go with: its partners in pairs and, more lightly, their synonyms,
-- the partners of the concepts linked to it, and the words of the glosses that it is tagged in.
CREATE TEMP VIEW counts AS
WITH partners AS (
    SELECT concept, other_concept AS partner, other_key AS key FROM synset_pairs
    UNION
    SELECT other_concept, concept, key FROM synset_pairs
),
lemmas AS (
    SELECT concept, key FROM word_senses WHERE merged_rank IS NOT NULL
),
mentions AS (
    SELECT DISTINCT tagged_concept AS concept, concept AS glossed FROM gloss_tags WHERE tagged_concept != concept
)
SELECT concept, term, hundredths
FROM (
    SELECT concept, key, 300 AS hundredths FROM partners
    UNION ALL
    SELECT partners.concept, lemmas.key, 30 FROM partners JOIN lemmas ON lemmas.concept = partner
    UNION ALL
    SELECT links.concept, key, 30 FROM links JOIN partners ON partners.concept = other
    UNION ALL
    SELECT mentions.concept, key, 50 FROM mentions JOIN lemmas ON lemmas.concept = glossed
    UNION ALL
    SELECT mentions.concept, key, 50 FROM mentions JOIN gloss_words g ON g.concept = glossed WHERE definition > 0
)
JOIN terms USING (key)

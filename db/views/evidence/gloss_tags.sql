-- A row per sense-tagged word in the glosses and examples of WordNet 3.0.
SELECT
    tags.source,  -- The source of the tags
    glossed.concept,  -- The concept whose gloss or example it is
    tagged.concept AS tagged_concept,  -- The concept that the word means there
    key AS tagged_key,  -- The word's lemma, as senses.key spells it
    in_example  -- Whether the word is in an example, and not in the definition
FROM stored.gloss_tags tags
JOIN analysed.sense_names glossed ON glossed.source = tags.source AND glossed.name = synset
JOIN analysed.sense_names tagged ON tagged.source = tags.source AND tagged.name = sense

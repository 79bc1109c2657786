-- A row per pair of senses that occur together, such as SyntagNet's. A pair is listed in one order only.
SELECT
    source,  -- The source that lists the pair
    concept,  -- One concept
    key,  -- The lemma that expresses it, as senses.key spells it
    other_concept,  -- The other concept
    other_key  -- The lemma that expresses the other
FROM stored.synset_pairs

-- A row per relation between synsets.
SELECT
    lexicon,  -- The wordnet that says this
    source,  -- The concept that has the relation
    type,  -- WN-LMF's name for it, such as hypernym: the target is the source's hypernym
    target  -- The concept that it points to
FROM aligned.relations

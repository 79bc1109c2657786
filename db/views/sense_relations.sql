-- A row per relation between words in given senses: antonyms, pertainyms, derivations.
SELECT
    lexicon,  -- The wordnet that says this
    source,  -- The concept of the sense that has the relation
    type,  -- WN-LMF's name for it, such as antonym
    target,  -- The concept of the sense that it points to
    source_lemma,  -- The word that has the relation
    target_lemma,  -- The word that it points to; null if it points to a whole synset
    source_key,  -- The source's lemma as it is looked up
    target_key  -- The target's lemma as it is looked up
FROM aligned.sense_relations

-- A row per example that a wordnet gives.
SELECT
    lexicon,  -- The wordnet that says this
    lang,  -- The language of the text, which may not be the wordnet's
    concept,  -- The concept: joins to the same column of every view
    pwn30,  -- The WordNet 3.0 offset, such as 02084071-n, if the concept has one
    text,  -- The example
    synset,  -- The synset's id in its wordnet
    position  -- The place among the wordnet's examples of this concept, from 1
FROM aligned.examples

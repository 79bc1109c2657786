-- A row per synset of each wordnet.
SELECT
    lexicon,  -- The wordnet that says this
    lang,  -- The wordnet's language
    synset,  -- The synset's id in its wordnet
    pos,  -- The part of speech: n, v, a or r
    concept,  -- The concept: joins to the same column of every view
    CASE WHEN concept < 4294967296 THEN 'i' || concept END AS ili,  -- The interlingual index id, such as i46360, if the concept has one
    pwn30,  -- The WordNet 3.0 offset, such as 02084071-n, if the concept has one
    supersense  -- The lexicographer file that the wordnet states, such as noun.animal
FROM aligned.synsets

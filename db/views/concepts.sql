-- A row per concept: the meaning that synsets of different wordnets share.
SELECT
    concept,  -- The ILI number, else a hash of lexicon and synset; the same in every database
    pos,  -- The part of speech: n, v, a or r
    label,  -- Its first word, in English if that is loaded
    definition,  -- Its first gloss, in English if that is loaded
    supersense,  -- Its lexicographer file, such as noun.animal
    CASE WHEN concept < 4294967296 THEN 'i' || concept END AS ili,  -- The interlingual index id, such as i46360, if the concept has one
    pwn30  -- The WordNet 3.0 offset, such as 02084071-n, if the concept has one
FROM aligned.concepts

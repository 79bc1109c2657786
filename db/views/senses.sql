-- A row per word of each synset.
SELECT
    lexicon,  -- The wordnet that says this
    lang,  -- The wordnet's language
    lemma,  -- The word as the wordnet spells it
    pos,  -- The part of speech: n, v, a or r
    rank,  -- The place among the senses of this key and part of speech in this wordnet, from 1
    synset,  -- The synset's id in its wordnet
    concept,  -- The concept: joins to the same column of every view
    pwn30,  -- The WordNet 3.0 offset, such as 02084071-n, if the concept has one
    sense_key,  -- The sense key, such as dog%1:05:00::, if the wordnet has them
    key,  -- The lemma as it is looked up: lower case, composed accents, spaces for underscores
    count,  -- How often the sense was seen in tagged text, else 0
    ordered,  -- Whether the wordnet states the rank; if not, it is only the order of the file
    position,  -- The place in the file, from 1
    member,  -- The place among the synset's words, from 1
    coalesce(sense, synset || '-' || member) AS sense,  -- The sense's id in its wordnet
    marker,  -- Where an adjective may stand: a (before a noun), p (predicate) or ip (after a noun)
    frames,  -- The sentence frames of a verb
    always  -- Whether a table says that the word always has this sense
FROM aligned.senses

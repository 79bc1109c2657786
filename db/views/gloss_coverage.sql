-- How many synsets have a gloss, by wordnet and part of speech.
WITH described AS (
    SELECT
        y.lexicon, y.lang, y.pos,
        EXISTS (FROM aligned.senses s WHERE s.lexicon = y.lexicon AND s.synset = y.synset) AS worded,
        EXISTS (FROM aligned.glosses g WHERE g.lexicon = y.lexicon AND g.synset = y.synset AND g.lang = y.lang) AS glossed,
        EXISTS (FROM aligned.examples e WHERE e.lexicon = y.lexicon AND e.synset = y.synset AND e.lang = y.lang) AS shown,
        y.concept IN (SELECT concept FROM aligned.glosses) AS reached
    FROM aligned.synsets y
)
SELECT
    lexicon,  -- The wordnet
    lang,  -- Its language
    pos,  -- The part of speech: n, v, a or r
    count(*) FILTER (worded) AS synsets,  -- Its synsets that have a word
    count(*) FILTER (worded AND glossed) AS with_gloss,  -- Those with a gloss of its own, in its language
    count(*) FILTER (worded AND shown) AS with_example,  -- Those with an example of its own, in its language
    count(*) FILTER (worded AND reached) AS with_aligned_gloss,  -- Those with a gloss in any loaded language
    count(*) FILTER (glossed AND NOT worded) AS gloss_only  -- Its synsets with a gloss but no word, counted apart
FROM described
GROUP BY lexicon, lang, pos

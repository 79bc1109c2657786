-- A row per further form of a word: irregular inflections, other scripts, roots.
SELECT
    lexicon,  -- The wordnet that says this
    lang,  -- The wordnet's language
    form,  -- The form, such as geese
    form_key,  -- The form as it is looked up
    lemma,  -- The word that it is a form of
    key,  -- The lemma as it is looked up
    pos  -- The part of speech: n, v, a or r
FROM aligned.forms

-- A row per pronunciation of a word.
SELECT
    lexicon,  -- The wordnet that says this
    lang,  -- The wordnet's language
    lemma,  -- The word
    key,  -- The lemma as it is looked up
    pos,  -- The part of speech: n, v, a or r
    form,  -- The form that is pronounced; null for the lemma itself
    text,  -- The transcription; empty if there is only a recording
    variety,  -- Where it is said so, such as GB
    notation,  -- How it is transcribed, such as ipa
    phonemic,  -- False if the transcription is phonetic
    audio  -- The address of a recording
FROM aligned.pronunciations

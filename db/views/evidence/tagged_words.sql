-- A row per token of the sense-tagged corpora.
SELECT
    source,  -- The corpus
    lang,  -- Its language
    doc,  -- The document's id in the corpus
    sentence,  -- The sentence's number in the corpus, from 0
    position,  -- The token's place in its sentence, from 0
    text,  -- The token as it is written
    key,  -- Its lemma, as senses.key spells it
    upos,  -- Its Universal Dependencies tag
    pos,  -- n, v, a or r; ? for a content word of unknown class; null for function words
    concept  -- The concept that it is tagged with, or the first of several; null if untagged
FROM analysed.tagged_words JOIN stored.sources USING (source)

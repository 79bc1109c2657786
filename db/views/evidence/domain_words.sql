-- A row per content word of the text that was ingested with --as text, up to 5,000,000 for a source.
SELECT
    source,  -- The text
    lang,  -- Its language
    sentence,  -- The sentence's number in the text, from 0
    position,  -- The word's place among the sentence's tokens, from 0
    key,  -- Its lemma, as senses.key spells it
    pos  -- n, v, a or r; ? for a word of unknown class
FROM analysed.domain_words JOIN stored.sources USING (source)

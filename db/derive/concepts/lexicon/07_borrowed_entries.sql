-- The words of the entries that an extension adds to.
CREATE TEMP TABLE borrowed_entries AS
SELECT lexicon, entry, min(lemma) AS lemma, arg_min(key, lemma) AS key, arg_min(pos, lemma) AS pos
FROM borrowed JOIN stored.senses ON source = owner AND entry = id
GROUP BY lexicon, entry

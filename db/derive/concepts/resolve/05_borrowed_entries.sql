-- The words of the entries that an extension adds to.
CREATE TABLE borrowed_entries AS
SELECT lexicon, entry, min(lemma) AS lemma, arg_min(key, lemma) AS key, arg_min(pos, lemma) AS pos
FROM borrowed JOIN (
    SELECT source, entry, lemma, key, pos FROM stored.senses
    UNION ALL
    SELECT source, entry, lemma, key, pos FROM stored.entries
) ON source = owner AND entry = id
GROUP BY lexicon, entry

-- What each wordnet says of each concept: definitions, examples and words. $kind and $lang may choose some.
FROM (
    SELECT concept, 'definitions' AS kind, lang, lexicon, position, text FROM glosses WHERE concept {is_asked}
    UNION ALL
    SELECT concept, 'examples', lang, lexicon, position, text FROM examples WHERE concept {is_asked}
    UNION ALL
    SELECT concept, 'lemmas', lang, lexicon, member, lemma FROM senses WHERE concept {is_asked}
)
WHERE ($kind IS NULL OR kind = $kind) AND ($lang IS NULL OR lang = $lang)

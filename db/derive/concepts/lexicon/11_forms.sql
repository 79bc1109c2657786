-- The further forms of words, sorted for lookup by form.
INSERT INTO aligned.forms
SELECT DISTINCT
    c.lexicon, lang, form, form_key, coalesce(f.lemma, e.lemma), coalesce(f.key, e.key), coalesce(f.pos, e.pos)
FROM stored.forms f
JOIN changed c ON c.lexicon = source
LEFT JOIN borrowed_entries e ON e.lexicon = source AND e.entry = f.entry
WHERE coalesce(f.lemma, e.lemma) IS NOT NULL
ORDER BY 1, 4, 3, 5, 7

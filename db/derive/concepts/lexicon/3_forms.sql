-- The further forms of words, sorted for lookup by form.
INSERT INTO aligned.forms
SELECT DISTINCT
    c.lexicon, lang, unmarked(form, lang), unmarked(form_key, lang), unmarked(coalesce(f.lemma, e.lemma), lang),
    unmarked(coalesce(f.key, e.key), lang), coalesce(f.pos, e.pos)
FROM stored.forms f
JOIN changed c ON c.lexicon = source
LEFT JOIN borrowed_entries e ON e.lexicon = source AND e.entry = f.entry
WHERE form <> '' AND coalesce(f.lemma, e.lemma) NOT IN ('', 'GAP!', 'PSEUDOGAP!')
ORDER BY 1, 4, 3, 5, 7

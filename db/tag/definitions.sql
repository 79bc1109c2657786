-- The definition of each of the batch's senses: in the text's language, else in English, else in any.
SELECT arg_min(text, (lang != $lang, lang != 'en', g.lexicon != c.lexicon, g.lexicon, position)) AS definition
FROM choices c LEFT JOIN glosses g USING (concept)
GROUP BY c.rowid
ORDER BY c.rowid

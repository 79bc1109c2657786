-- The definition of each sense in `chosen`: in the text's language, else in English, else in any.
SELECT choice, arg_min(text, (lang != $lang, lang != 'en', g.lexicon != c.lexicon, g.lexicon, position)) AS definition
FROM glosses g JOIN chosen c USING (concept)
GROUP BY choice

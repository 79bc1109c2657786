-- Each wordnet's first definition of a concept: those in the text's language, else in English, else in any.
SELECT concept, lexicon, arg_min(text, position)
FROM glosses
WHERE concept {is_asked}
GROUP BY concept, lexicon, lang = $lang, lang = 'en'
QUALIFY rank() OVER (PARTITION BY concept ORDER BY lang = $lang DESC, lang = 'en' DESC) = 1

-- The loaded sources, with how many neighbours each keeps for a word.
SELECT source, kind, lang, neighbours FROM sources LEFT JOIN stored.settings USING (source) ORDER BY source

-- How many of the loaded languages have a word for the concept.
SELECT choices.rowid AS choice, share::DOUBLE AS languages FROM choices JOIN spread_mul.spread USING (concept)

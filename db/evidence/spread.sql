-- How many of the loaded languages have a word for the concept.
SELECT choice, share::DOUBLE AS languages FROM {choices} JOIN {spread@mul.spread} USING (concept)

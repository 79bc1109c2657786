-- The new fingerprints.
INSERT INTO aligned.lexicons SELECT lexicon, fingerprint FROM changed WHERE fingerprint IS NOT NULL

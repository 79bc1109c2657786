-- A row per wordnet.
SELECT
    lexicon,  -- Its id
    version,  -- The version that it states
    label,  -- Its name in full
    lang,  -- Its language, as a BCP 47 tag
    license,  -- The licence that it states
    url,  -- Its home page
    citation,  -- How its makers ask to be cited
    extends,  -- Its base, if it is a lexicon extension
    fingerprint  -- Changes whenever its rows in the other views may have changed
FROM stored.sources JOIN aligned.lexicons ON lexicon = source

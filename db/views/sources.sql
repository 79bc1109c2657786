-- A row per loaded source of any kind.
SELECT
    source,  -- Its id, as lexdb remove takes it
    kind,  -- What it is, such as wordnet, ili or vectors
    format,  -- The format that it was read from
    lang,  -- Its language, as a BCP 47 tag
    version,  -- The version that it states
    label,  -- Its name in full
    license,  -- The licence that it states
    url,  -- Its home page
    citation,  -- How its makers ask to be cited
    origin,  -- The path or address that it was read from
    checksum  -- SHA-256 of its content and of the options that it was read with
FROM stored.sources

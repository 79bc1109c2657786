-- One table serves all languages ("mul"). It says something only once there are several.
SELECT 'mul', md5(string_agg(fingerprint ORDER BY lexicon)) FROM lexicons HAVING count(DISTINCT lang) >= 5

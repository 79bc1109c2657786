-- Each source to analyse, with a fingerprint of it and of the wordnets that its analysis reads.
-- Sense keys are resolved by the English wordnets.
SELECT s.lang, md5(concat(s.checksum, (
    SELECT string_agg(fingerprint, ' ' ORDER BY lexicon)
    FROM aligned.lexicons JOIN stored.sources wordnet ON wordnet.source = lexicon
    WHERE s.kind IN ('tagged', 'text') AND wordnet.lang = s.lang
        OR s.kind IN ('tagged', 'gloss-tags') AND wordnet.lang = 'en'
))), source
FROM stored.sources s
WHERE kind IN ('tagged', 'text', 'gloss-tags', 'vectors')

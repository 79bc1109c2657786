-- The `gaps` of one wordnet as a table to fill in and ingest. Ingest does not read the hints.
SELECT
    coalesce(pwn30, CASE WHEN concept < 4294967296 THEN 'i' || concept END, gaps.synset, other.synset) AS synset,
    NULL::VARCHAR AS lemma, pos, NULL::VARCHAR AS definition, NULL::VARCHAR AS example, lexicon AS extends,
    if(lacks = 'word', 'lemma', 'definition') AS hint_fill_in, lemmas AS hint_words, gloss AS hint_gloss
FROM (SELECT *, row_number() OVER () AS place FROM gaps) gaps
LEFT JOIN (SELECT concept, min(synset) AS synset FROM synsets WHERE concept >= 4294967296 GROUP BY concept) other
    USING (concept)
ORDER BY place

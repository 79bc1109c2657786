-- How the ids of synsets and senses start: up to their first hyphen, or with nothing if they have none.
SELECT DISTINCT left(id, instr(id, '-'))
FROM (
    SELECT synset AS id FROM aligned.synsets
    UNION ALL
    SELECT coalesce(sense, synset || '-') FROM aligned.senses WHERE sense IS NOT NULL OR NOT contains(synset, '-')
)

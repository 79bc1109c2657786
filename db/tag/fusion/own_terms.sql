-- The terms that each content word stands for in its own language: its lemma, and the parts of a multiword.
CREATE OR REPLACE TEMP TABLE context AS
SELECT token, block, span, words.spelling, term, idf AS weight
FROM (
    SELECT token, block, span, spelling, hash(unnest(if(key LIKE '% %', [key] || split(key, ' '), [key]))) AS part
    FROM surroundings
) words
JOIN terms ON terms.spelling = part

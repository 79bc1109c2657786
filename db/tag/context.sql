-- The terms that each content word stands for in its own language: its lemma, and the parts of a multiword.
SELECT token, block, span, words.key_hash, term, idf AS weight
FROM (
    SELECT token, block, span, key_hash, hash(unnest(if(contains(key, ' '), [key] || split(key, ' '), [key]))) AS part
    FROM {surroundings}
) words
JOIN {glosses.terms} terms ON terms.key_hash = part

-- The words of some concepts, with the fields of a tagged sense. The asked wordnet's and language's come first.
SELECT key, lemma, s.pos, concept, lexicon, synset, c.ili, s.pwn30, sense_key, supersense
FROM senses s JOIN concepts c USING (concept)
WHERE concept IN (SELECT unnest(from_json($concepts, '["BIGINT"]')))
QUALIFY rank() OVER (PARTITION BY concept ORDER BY lexicon IS DISTINCT FROM $lexicon, lang != $lang, lang != 'en') = 1
ORDER BY lexicon, member

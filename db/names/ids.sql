-- The synsets and senses whose ids in their own wordnets have the $prefix, with a sense's word.
SELECT id, concept, lexicon, lemma
FROM (
    SELECT synset AS id, concept, lexicon, NULL AS lemma FROM aligned.synsets
    UNION ALL
    SELECT coalesce(sense, synset || '-' || member), concept, lexicon, lemma FROM aligned.senses
)
WHERE id {is_asked} AND if($prefix = '', NOT contains(id, '-'), starts_with(id, $prefix))

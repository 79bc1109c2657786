-- The names of senses and synsets that a source uses.
SELECT unnest(senses) FROM stored.tokens WHERE source = $source
UNION
SELECT unnest([synset, sense]) FROM stored.gloss_tags WHERE source = $source

-- What stands around each ambiguous word: its own form, two words each side, and their classes.
SELECT token, word, key_hash, unnest([
    hash('form', form),
    hash('before', before), hash('after', after),
    hash('two before', two_before), hash('two after', two_after),
    hash('class before', class_before), hash('classes after', class_after || ' ' || class_two_after)
]) AS cue, unnest([form, before, after, two_before, two_after]) AS neighbour
FROM {ambiguous:inline}

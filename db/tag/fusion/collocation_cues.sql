-- What stands around each ambiguous word: its own form, two words each side, and their classes.
CREATE TEMP VIEW collocation_cues AS
SELECT token, word, key, unnest([
    'form ' || form,
    'before ' || before, 'after ' || after,
    'two before ' || two_before, 'two after ' || two_after,
    'class before ' || class_before, 'classes after ' || class_after || ' ' || class_two_after
]) AS cue
FROM ambiguous

-- The syntactic cues of each ambiguous verb: function words as they are, other words by their class.
SELECT token, word, unnest([
    'after ' || CASE WHEN class_after IN ('n', 'v', 'a', 'r', 'NUM') THEN class_after ELSE after END,
    'classes after ' || class_after || ' ' || class_two_after,
    'before ' || class_before || ' ' || CASE WHEN form = key THEN 'base' WHEN form[-1] IN ('s', 'g') THEN form[-1] ELSE 'past' END
]) AS cue
FROM {ambiguous:inline}
WHERE pos = 'v'

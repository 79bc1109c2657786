-- A lemma or key without its makers' marks, which are no part of its spelling.
CREATE MACRO unmarked(word, lang) AS coalesce(nullif(trim(CASE
    -- A word that is still in doubt: !פעם, !?streha. Elsewhere ! is a click, as in !Kung.
    WHEN lang IN ('he', 'sl') THEN regexp_replace(word, '^!\??', '')
    -- A clitic that the verb may or must take: [se] gândi, |se| frământa, a|-și| face.
    WHEN lang = 'ro' THEN regexp_replace(word, '(^a)?(\[[^\]]{1,4}\]|\|[^|]{1,4}\|) ?', ' ')
    -- Stress: bryde 'sammen.
    WHEN lang = 'da' THEN regexp_replace(word, ' ''+', ' ', 'g')
    -- The joint of a stem and its ending: 重要+的, 完遂+する.
    WHEN lang IN ('zh', 'ja') THEN regexp_replace(word, '([^\x00-\x7f])\+([\p{Han}\p{Hiragana}])', '\1\2', 'g')
    -- A byte-order mark from the file that the word was taken from.
    ELSE replace(word, chr(65279), '')
END), ''), word)

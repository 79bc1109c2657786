-- Hide from this cursor all English senses but those of the words that $form may be a form of. These start with
-- its letter, with that of a word of which it or its first word is an irregular form, or with no plain letter.
CREATE TEMP TABLE senses AS
SELECT lang, key, pos, lemma, count
FROM aligned.senses
WHERE lang = 'en' AND (
    key[1] NOT BETWEEN 'a' AND 'z'
    OR key[1] IN (
        SELECT $form[1]
        UNION
        SELECT key[1] FROM aligned.forms WHERE lang = 'en' AND starts_with(replace($form, '-', ' '), replace(form_key, '-', ' '))
    )
)

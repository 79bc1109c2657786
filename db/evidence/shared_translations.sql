-- In how many other languages a sense shares a word with a rival. A word's core senses do, its stray ones do not.
WITH translations AS (
    SELECT choice, polysemy.lang, count(*) OVER (PARTITION BY choices.word, polysemy.word) AS rivals
    FROM {choices} choices JOIN {spread@mul.polysemy} polysemy USING (concept)
    WHERE polysemy.lang != {lang_tag}
)
SELECT choice, ln(1 + count(DISTINCT lang) FILTER (rivals > 1)) AS shared FROM translations GROUP BY choice

-- The terms that each content word stands for in another language: its likeliest translations, through concepts.
CREATE OR REPLACE TEMP VIEW word_terms AS
WITH translations AS (
    SELECT word, other.key, sum((100 * sqrt(1 + other.familiarity) * (1 + other.count) ** 0.5 / other.member)::INTEGER) AS votes
    FROM choices JOIN word_senses other USING (concept)
    WHERE other.merged_rank IS NOT NULL
    GROUP BY word, other.key
    QUALIFY row_number() OVER (PARTITION BY word ORDER BY votes DESC, other.key) <= 3
)
SELECT word, term, (idf * votes / sum(votes) OVER (PARTITION BY word))::INTEGER AS weight
FROM translations JOIN terms USING (key)

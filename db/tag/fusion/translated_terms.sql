-- The terms that each content word stands for in another language: its likeliest translations, through concepts.
CREATE OR REPLACE TEMP TABLE context AS
WITH translations AS (
    SELECT word, other.spelling, sum((100 * sqrt(1 + other.familiarity) * (1 + other.count) ** 0.5 / other.member)::INTEGER) AS votes
    FROM choices JOIN word_senses other USING (concept)
    WHERE other.merged_rank IS NOT NULL
    GROUP BY word, other.spelling
    QUALIFY row_number() OVER (PARTITION BY word ORDER BY votes DESC, other.spelling) <= 3
),
weighted AS (
    SELECT word, term, (idf * votes / sum(votes) OVER (PARTITION BY word))::INTEGER AS weight
    FROM translations JOIN terms USING (spelling)
)
SELECT token, block, span, spelling, term, weight FROM surroundings JOIN weighted USING (word)

-- In place of `context`, each content word's terms in another language: its likeliest translations, through concepts.
WITH translations AS (
    SELECT word, other.key_hash, sum((100 * sqrt(1 + other.familiarity) * (1 + other.count) ** 0.5 / other.member)::INTEGER) AS votes
    FROM {choices} JOIN {words.word_senses} other USING (concept)
    WHERE other.merged_rank IS NOT NULL
    GROUP BY word, other.key_hash
    QUALIFY row_number() OVER (PARTITION BY word ORDER BY votes DESC, other.key_hash) <= 3
),
weighted AS (
    SELECT word, term, (idf * votes / sum(votes) OVER (PARTITION BY word))::INTEGER AS weight
    FROM translations JOIN {glosses.terms} USING (key_hash)
)
SELECT token, block, span, key_hash, term, weight FROM {surroundings} JOIN weighted USING (word)

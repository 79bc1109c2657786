-- A random score in [0, 1), which depends only on the seed, the token's block and its place there.
WITH placed AS (
    SELECT *, token - min(token) OVER (PARTITION BY block) AS place FROM {tokens}
),
blocks AS (
    SELECT block, bit_xor(hash(place, text)) AS content FROM placed GROUP BY block
)
SELECT token, slot, hash(hash($seed::BIGINT, content, place, concept)) / 2 ** 64 AS score
FROM placed JOIN blocks USING (block) JOIN {choices} USING (word)
WHERE target

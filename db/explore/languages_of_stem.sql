-- The three languages whose words come closest to $key while differing only in its last two letters.
SELECT lang
FROM senses
WHERE starts_with(key, left($key, greatest(length($key) - 2, 3))) AND length(key) <= length($key) + 2
GROUP BY lang
ORDER BY min(levenshtein(key, $key)), count(*) DESC, lang
LIMIT 3

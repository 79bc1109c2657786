-- The information content of each concept that was seen, in the source $counts or else in the default one.
SELECT concept, ic FROM information_content WHERE count > 0 AND coalesce(source = $counts, preferred)

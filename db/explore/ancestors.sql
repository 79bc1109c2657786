-- All that is above a concept, nearest first.
SELECT ancestor FROM ancestors WHERE concept = $concept AND depth > 0 ORDER BY depth, ancestor

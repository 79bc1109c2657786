-- The start of each new source whose language was assumed.
SELECT source, lang, sample
FROM stored.settings JOIN stored.sources USING (source)
WHERE sample != '' AND NOT list_contains($earlier::VARCHAR[], source)
ORDER BY source

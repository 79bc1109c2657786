-- A gloss's vector holds for as long as the model that made it, whatever wordnets come and go.
SELECT 'en' AS lang, coalesce(md5(content), checksum)
FROM sources LEFT JOIN (FROM stored.encoder_files WHERE name = 'gloss model') USING (source)
WHERE kind = 'encoder'
ORDER BY source
LIMIT 1

-- A source's raw text, in order.
SELECT doc, text FROM stored.passages WHERE source = $source ORDER BY doc, position

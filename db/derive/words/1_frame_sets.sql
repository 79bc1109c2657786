-- The distinct sets of sentence frames that verb senses have.
CREATE TEMP TABLE frame_sets AS
SELECT frames, (row_number() OVER (ORDER BY frames))::INTEGER AS frame_set
FROM (SELECT DISTINCT frames FROM senses WHERE lang = getvariable('lang') AND len(frames) > 0)

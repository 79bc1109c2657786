-- The language's words. Python lists their `other_lemmas`.
CREATE TEMP TABLE words AS SELECT DISTINCT key FROM senses WHERE lang = getvariable('lang')

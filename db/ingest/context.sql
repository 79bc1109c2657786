-- Copy from the database `loaded` what the checks of the sources in the variable `checked` read of the others.
CREATE TEMP TABLE others AS FROM loaded.stored.sources WHERE NOT list_contains(getvariable('checked'), source);
INSERT INTO stored.sources FROM others;
INSERT INTO stored.ilis FROM loaded.stored.ilis SEMI JOIN others USING (source);
-- Bases lend their ids. English wordnets align a synset that has sense keys and no ILI.
CREATE TEMP TABLE lenders AS
SELECT source, source IN (SELECT extends FROM stored.sources WHERE extends IS NOT NULL) AS is_base FROM others
WHERE is_base OR lang = 'en' AND EXISTS (
    FROM stored.senses SEMI JOIN (FROM stored.synsets WHERE ili IS NULL) USING (source, synset) WHERE sense_key IS NOT NULL
);
INSERT INTO stored.synsets BY NAME
SELECT source, synset, ili, external FROM loaded.stored.synsets SEMI JOIN lenders USING (source);
INSERT INTO stored.senses BY NAME
SELECT source, synset, sense_key FROM loaded.stored.senses SEMI JOIN (FROM lenders WHERE NOT is_base) USING (source);
INSERT INTO stored.senses FROM loaded.stored.senses SEMI JOIN (FROM lenders WHERE is_base) USING (source);
INSERT INTO stored.entries FROM loaded.stored.entries SEMI JOIN (FROM lenders WHERE is_base) USING (source);
INSERT INTO aligned.senses FROM loaded.aligned.senses WHERE lexicon IN (SELECT source FROM lenders WHERE is_base);
INSERT INTO aligned.synsets FROM loaded.aligned.synsets
WHERE lexicon IN (SELECT source FROM lenders WHERE is_base)
   OR lang = 'en' AND pwn30 IS NULL AND lexicon IN (SELECT source FROM others);
INSERT INTO aligned.hypernyms FROM loaded.aligned.hypernyms WHERE lexicon IN (SELECT source FROM others);
DROP TABLE others;

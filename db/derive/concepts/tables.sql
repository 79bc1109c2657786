-- The tables that alignment fills. db/views/ describes their columns.
CREATE SCHEMA aligned;
CREATE TABLE aligned.pwn30 (concept BIGINT, pwn30 VARCHAR);
CREATE TABLE aligned.relation_types (
    type VARCHAR, reverse VARCHAR, of_synsets BOOLEAN, of_senses BOOLEAN, from_sense_to_synset BOOLEAN
);
CREATE TABLE aligned.lexicons (lexicon VARCHAR, fingerprint VARCHAR);
CREATE TABLE aligned.synsets (
    lexicon VARCHAR, lang VARCHAR, id VARCHAR, synset VARCHAR, pos VARCHAR, concept BIGINT, pwn30 VARCHAR,
    supersense VARCHAR
);
CREATE TABLE aligned.external_synsets (lexicon VARCHAR, id VARCHAR, pos VARCHAR, concept BIGINT);
CREATE TABLE aligned.senses (
    lexicon VARCHAR, lang VARCHAR, lemma VARCHAR, key VARCHAR, pos VARCHAR, rank INTEGER, synset VARCHAR,
    concept BIGINT, pwn30 VARCHAR, sense_key VARCHAR, count BIGINT, ordered BOOLEAN, position INTEGER,
    member INTEGER, sense VARCHAR, marker VARCHAR, frames VARCHAR[], always BOOLEAN
);
CREATE TABLE aligned.forms (
    lexicon VARCHAR, lang VARCHAR, form VARCHAR, form_key VARCHAR, lemma VARCHAR, key VARCHAR, pos VARCHAR
);
CREATE TABLE aligned.pronunciations (
    lexicon VARCHAR, lang VARCHAR, lemma VARCHAR, key VARCHAR, pos VARCHAR, form VARCHAR, text VARCHAR,
    variety VARCHAR, notation VARCHAR, phonemic BOOLEAN, audio VARCHAR
);
CREATE TABLE aligned.glosses (
    lexicon VARCHAR, lang VARCHAR, concept BIGINT, pwn30 VARCHAR, synset VARCHAR, position INTEGER, text VARCHAR
);
CREATE TABLE aligned.examples AS FROM aligned.glosses;
CREATE TABLE aligned.relations (lexicon VARCHAR, source BIGINT, type VARCHAR, target BIGINT);
CREATE TABLE aligned.sense_relations (
    lexicon VARCHAR, source BIGINT, type VARCHAR, target BIGINT,
    source_lemma VARCHAR, target_lemma VARCHAR, source_key VARCHAR, target_key VARCHAR
);
CREATE TABLE aligned.hypernyms (lexicon VARCHAR, source BIGINT, target BIGINT, id VARCHAR, line INTEGER);
CREATE TABLE aligned.problems (lexicon VARCHAR, code VARCHAR, id VARCHAR, line INTEGER, message VARCHAR);
CREATE TABLE aligned.concepts (
    concept BIGINT, pos VARCHAR, label VARCHAR, definition VARCHAR, supersense VARCHAR, pwn30 VARCHAR
);
CREATE TABLE aligned.ancestors (concept BIGINT, ancestor BIGINT, depth INTEGER);

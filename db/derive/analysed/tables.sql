-- The tables that the analysis of evidence fills. db/views/evidence/ describes their columns.
CREATE SCHEMA IF NOT EXISTS analysed;
-- Only training replaces a text's vectors, since a Python without gensim could not make them again.
CREATE TABLE IF NOT EXISTS analysed.vectors AS FROM stored.vectors LIMIT 0;
CREATE TEMP TABLE trained_vectors AS FROM analysed.vectors;
DROP SCHEMA analysed CASCADE;
CREATE SCHEMA analysed;
CREATE VIEW analysed.builds AS
SELECT source, kind, builds.lang, fingerprint FROM derived.builds JOIN stored.sources ON source = of_source;
CREATE TABLE analysed.sense_names (source VARCHAR, name VARCHAR, concept BIGINT);
CREATE TABLE analysed.tagged_words (
    source VARCHAR, doc VARCHAR, sentence INTEGER, position INTEGER, text VARCHAR, key VARCHAR, upos VARCHAR,
    pos VARCHAR, concept BIGINT
);
CREATE TABLE analysed.domain_words (
    source VARCHAR, sentence INTEGER, position INTEGER, key VARCHAR, pos VARCHAR
);
CREATE TABLE analysed.vectors AS FROM trained_vectors;
DROP TABLE trained_vectors;

-- The tables that the analysis of evidence fills. db/views/evidence/ describes their columns.
DROP SCHEMA IF EXISTS analysed CASCADE;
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
CREATE TABLE analysed.vectors AS FROM stored.vectors LIMIT 0;

-- The tables that the analysis of evidence fills. db/views/evidence/ describes their columns.
CREATE SCHEMA IF NOT EXISTS analysed;
CREATE TABLE IF NOT EXISTS analysed.builds (source VARCHAR, kind VARCHAR, lang VARCHAR, fingerprint VARCHAR);
CREATE TABLE IF NOT EXISTS analysed.sense_names (source VARCHAR, name VARCHAR, concept BIGINT);
CREATE TABLE IF NOT EXISTS analysed.tagged_words (
    source VARCHAR, doc VARCHAR, sentence INTEGER, position INTEGER, text VARCHAR, key VARCHAR, upos VARCHAR,
    pos VARCHAR, concept BIGINT
);
CREATE TABLE IF NOT EXISTS analysed.domain_words (
    source VARCHAR, sentence INTEGER, position INTEGER, key VARCHAR, pos VARCHAR
);
CREATE TABLE IF NOT EXISTS analysed.vectors AS FROM stored.vectors LIMIT 0;

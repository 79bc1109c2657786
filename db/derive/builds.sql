-- Which parts of which stages are built, and from what. A stage's inputs.sql reads this to depend on an earlier stage.
CREATE SCHEMA IF NOT EXISTS derived;
CREATE TABLE IF NOT EXISTS derived.builds (stage VARCHAR, lang VARCHAR, fingerprint VARCHAR);
ALTER TABLE derived.builds ADD COLUMN IF NOT EXISTS of_source VARCHAR;  -- which files of version 0.1 lack

-- Which stages are built, and from what. A stage's inputs.sql reads this to depend on an earlier stage.
CREATE TABLE IF NOT EXISTS derived.builds (stage VARCHAR, lang VARCHAR, fingerprint VARCHAR)

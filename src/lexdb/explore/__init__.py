"""Questions to the database: words, synsets, coverage, similarity and SQL."""

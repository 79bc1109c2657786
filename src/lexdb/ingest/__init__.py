"""Find a source, read it, and load it."""

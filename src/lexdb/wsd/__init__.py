"""The engine: from a token table to a table of senses."""

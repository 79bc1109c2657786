"""Find the sentences that mention a meaning, or any kind of it."""

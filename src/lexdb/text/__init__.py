"""Raw text to sentences, tokens, lemmas, parts of speech and multiwords."""

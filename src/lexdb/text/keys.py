"""The spelling under which a word is looked up."""

import unicodedata


def word_key(text: str) -> str:
    """Lower case, composed accents, straight apostrophes, and single spaces in place of underscores."""
    return " ".join(unicodedata.normalize("NFC", text).lower().replace("’", "'").replace("_", " ").split())

"""The spelling under which a word is looked up."""

import re
import unicodedata

# The Chinese and Japanese wordnets write a plus between a stem and its ending: 可以+的, 完遂+する.
_ENDING_MARK = re.compile(r"(?<=\w)\+(?=[\u3040-\u30ff\u3400-\u9fff])")
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "\u2010": "-", "\u2011": "-", "\u00ad": None})


def word_key(text: str) -> str:
    """Lower case, composed accents, plain apostrophes and hyphens, and single spaces for underscores."""
    if not text.isascii():
        text = _ENDING_MARK.sub("", unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY))
    elif text.isalpha():  # most words, in a third of the time
        return text.lower()
    return " ".join(text.lower().replace("_", " ").split())

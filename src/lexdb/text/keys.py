"""The spelling under which a word is looked up."""

import re
import unicodedata

# The Chinese and Japanese wordnets write a plus between a stem and its ending: 可以+的, 完遂+する.
_ENDING_MARK = re.compile(r"(?<=\w)\+(?=[\u3040-\u30ff\u3400-\u9fff])")
# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. Other scripts' marks are letters.
_ACCENTS_AND_HYPHENS = re.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670-]")
_TYPOGRAPHY = str.maketrans({"’": "'", "‘": "'", "\u2010": "-", "\u2011": "-", "\u00ad": None})


def word_key(text: str) -> str:
    """Lower case, composed accents, plain apostrophes and hyphens, and single spaces for underscores."""
    if not text.isascii():
        text = _ENDING_MARK.sub("", unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY))
    return " ".join(text.lower().replace("_", " ").split())


def loose_key(key: str) -> str:
    """A key without its accents and hyphens, for when no word is spelt exactly so."""
    if key.isascii():
        return key.replace("-", "")
    return unicodedata.normalize("NFC", _ACCENTS_AND_HYPHENS.sub("", unicodedata.normalize("NFD", key)))

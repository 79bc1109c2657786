"""What the wordnet readers share: the spelling of lemmas, and the size of a batch."""

import unicodedata

BATCH_ROWS = 50_000
# Some wordnets mark a concept that their language has no word for with one of these.
GAPS = frozenset({"GAP!", "PSEUDOGAP!"})


def written_form(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())

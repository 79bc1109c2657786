"""Recover a sense's key from WN-LMF, which has no attribute of its own for it."""

import re

from lexdb.store.names import plain_sense_key

KEY = re.compile(r".+%[1-5]:\d\d:\d\d:[^:]*:\d*")
ESCAPED_KEY = re.compile(r".+__[1-5]\.\d\d\.\d\d\..*\.\d*")


def sense_key(attributes: dict[str, str], lexicon: str, lemma: str | None) -> str | None:
    """OMW puts it in `dc:identifier`. Open English WordNet escapes it into the id, in one of two ways."""
    if KEY.fullmatch(attributes.get("dc:identifier", "")):
        return plain_sense_key(attributes.pop("dc:identifier"))  # taken, so not counted as unread
    sense = attributes["id"]
    if "__" not in sense or not ESCAPED_KEY.fullmatch(sense):
        return None
    from wn.compat.sensekey import unescape

    escaped = (
        sense.removeprefix(f"{lexicon}-") if sense.startswith(f"{lexicon}-") else sense.partition("-")[2]
    )
    word = (lemma or "").lower().replace(" ", "_")
    older = unescape(escaped, flavor="oewn")
    return plain_sense_key(older if older.lower().startswith(f"{word}%") else unescape(escaped))

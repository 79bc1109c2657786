"""Recover a sense's key from WN-LMF, which has no attribute of its own for it."""

import re

from lexdb.store.names import plain_sense_key

KEY = re.compile(r".+%[1-5]:\d\d:\d\d:[^:]*:\d*")
ESCAPED_KEY = re.compile(r".+__[1-5]\.\d\d\.\d\d\..*\.\d*")


def sense_key(sense: str, identifier: str | None, lexicon: str, lemma: str | None) -> str | None:
    """OMW puts it in `dc:identifier`. Open English WordNet escapes it into the id, in one of two ways."""
    if identifier and KEY.fullmatch(identifier):
        return plain_sense_key(identifier)
    if "__" not in sense or not ESCAPED_KEY.fullmatch(sense):
        return None
    escaped = sense[len(lexicon) + 1 :] if sense.startswith(f"{lexicon}-") else sense.partition("-")[2]
    if "-" not in escaped:  # every escape has a hyphen, and most keys need none
        word, _, rest = escaped.partition("__")
        return plain_sense_key(f"{word}%{rest.replace('.', ':')}")
    from wn.compat.sensekey import unescape

    word = (lemma or "").lower().replace(" ", "_")
    older = unescape(escaped, flavor="oewn")
    return plain_sense_key(older if older.lower().startswith(f"{word}%") else unescape(escaped))

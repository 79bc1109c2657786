"""Recover a sense's key from WN-LMF, which has no attribute of its own for it."""

import re
from functools import lru_cache

from lexdb.store.names import plain_sense_key

# What follows the word in a key, and in a key that is escaped into an id.
ENDING = re.compile(r"[1-5]:\d\d:\d\d:[^:]*:\d*")
ESCAPED_ENDING = re.compile(r"[1-5]\.\d\d\.\d\d\..*\.\d*")


def sense_key(sense: str, identifier: str | None, prefix: str, lemma: str | None) -> str | None:
    """OMW puts it in `dc:identifier`. Open English WordNet escapes it into the id, after the `prefix`."""
    if identifier:
        word, _, rest = identifier.rpartition("%")
        if word and (ending := _ending(rest)):
            return word.lower().replace(" ", "_") + ending
    escaped = sense[len(prefix) :] if sense.startswith(prefix) else sense.partition("-")[2]
    word, _, rest = escaped.rpartition("__")
    if not word or not (ending := _escaped_ending(rest)):
        return None
    return _unescaped(escaped, lemma or "") if "-" in escaped else word.lower() + ending


@lru_cache(1 << 14)
def _ending(rest: str) -> str | None:
    return plain_sense_key(f"%{rest}") if ENDING.fullmatch(rest) else None


@lru_cache(1 << 14)
def _escaped_ending(rest: str) -> str | None:
    return plain_sense_key(f"%{rest.replace('.', ':')}") if ESCAPED_ENDING.fullmatch(rest) else None


def _unescaped(escaped: str, lemma: str) -> str:
    """Every escape has a hyphen. There are two sets of them."""
    from wn.compat.sensekey import unescape

    older = unescape(escaped, flavor="oewn")
    is_older = older.lower().startswith(f"{lemma.lower().replace(' ', '_')}%")
    return plain_sense_key(older if is_older else unescape(escaped))

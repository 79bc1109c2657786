"""The names by which users give a part of speech."""

from lexdb.errors import LexdbError

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_POS_CODES = {name: pos for pos, noun in POS_NAMES.items() for name in (pos, noun)}
_POS_CODES |= {"s": "a", "adj": "a", "adv": "r"}


def pos_code(name: str | None) -> str | None:
    if name and name.lower() not in _POS_CODES:
        raise LexdbError(f"{name!r} is not a part of speech. Choose from n, v, a and r.")
    return _POS_CODES[name.lower()] if name else None

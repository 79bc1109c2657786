"""What the wordnet readers share: spelling, parts of speech, languages, and the size of a batch."""

import re
import unicodedata

import orjson

from lexdb.errors import InputError
from lexdb.ingest.source import File, Request

Attributes = dict[str, str]

BATCH_ROWS = 50_000
# Some wordnets mark a concept that their language has no word for with one of these.
GAPS = frozenset({"GAP!", "PSEUDOGAP!"})
ILI = re.compile(r"i[1-9]\d{0,8}")
_POS_NAMES = {
    "n": "noun propn", "v": "verb", "a": "s j adj adjective", "r": "b adv adverb", "t": "phrase",
    "c": "conjunction", "p": "adposition preposition", "x": "other", "u": "unknown",
}  # fmt: skip
POS_CODES = {name: pos for pos, names in _POS_NAMES.items() for name in (pos, *names.split())}


def written_form(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def as_json(attributes: Attributes | None) -> str | None:
    """For the stored column `attributes`."""
    return orjson.dumps(attributes).decode() if attributes else None


def unstated_language(file: File, request: Request) -> str:
    """That of --lang, else the code that ends a name such as wn-data-kaw.tab or balkanet-tr.xml."""
    import langcodes

    if len(request.langs) == 1:
        return request.langs[0]
    named = re.fullmatch(r"wn-(?:\w+-)?([a-z]{3})|.*(?:wn|net)[-_]([a-z]{2})", file.stem.lower())
    if named and langcodes.tag_is_valid(named[1] or named[2]):
        return named[1] or named[2]
    raise InputError(f"{file.name} does not say what language it is in. Add --lang, such as --lang it.")

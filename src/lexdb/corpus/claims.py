"""What a tagged file says of a word's sense, and whether that is a person's correction or lexdb's guess."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import orjson
import pyarrow as pa

from lexdb.errors import InputError
from lexdb.store.names import concepts_named
from lexdb.store.sql import Connection, sql

NO_SENSE = 0  # in place of a concept: none fits
NAMING_FIELDS = ("sense_key", "pwn30", "ili", "synset", "concept")
_IN_ANY_WORDNET = re.compile(r"i?\d+(-?[nvars])?")


class Settled(NamedTuple):
    concept: int
    name: str | None
    pos: str | None
    is_correction: bool


def claim(fields: Mapping[str, Any]) -> str | None:
    """A token's sense fields as one value, for the column `claim` of a token table."""

    def given(field: str) -> str:
        return "" if fields.get(field) is None else str(fields[field]).strip()

    if given("correction"):
        return orjson.dumps([[given("correction")], False, None]).decode()
    names = [given(field) for field in NAMING_FIELDS if given(field)]
    return orjson.dumps([names, bool(given("confidence")), given("lexicon")]).decode() if names else None


def settle(cursor: Connection, claims: pa.ChunkedArray, place: Callable[[int], str]) -> list[Settled | None]:
    """What each token's claim comes to. `place` says where a row of the tokens is, for an error."""
    each = claims.to_pylist()
    distinct = {text: orjson.loads(text) for text in dict.fromkeys(each) if text}
    senses = _senses(cursor, {name for names, _, _ in distinct.values() for name in names})
    loaded = {name for (name,) in cursor.execute("SELECT source FROM stored.sources").fetchall()}
    settled: dict[str | None, Settled | None] = {None: None}
    for text, (names, is_guess, lexicon) in distinct.items():
        if is_guess and lexicon and lexicon not in loaded:  # its own names may mean something else here
            names = [
                name
                for name in names
                if name.lower() == "none" or (_IN_ANY_WORDNET.fullmatch(name) and senses[name])
            ]
        try:
            settled[text] = _settled(names, is_guess, senses) if names else None
        except InputError as error:
            raise InputError(f"{place(each.index(text))}: {error.message}") from error
    return [settled[text] for text in each]


def _settled(names: list[str], is_guess: bool, senses: Mapping[str, dict[int, Settled]]) -> Settled:
    if any(name.lower() == "none" for name in names):
        return Settled(NO_SENSE, None, None, True)

    def agreeing(name: str) -> list[str]:
        return [other for other in names if other == name or senses[name].keys() & senses[other].keys()]

    odd = min(map(agreeing, names), key=len)
    if any(len(agreeing(name)) == len(odd) for name in names if name not in odd):
        raise InputError(
            f"its sense fields disagree ({', '.join(names)}), and none stands out. "
            "Keep the right one alone, without a confidence."
        )
    if not senses[odd[0]]:
        raise InputError(
            f"no loaded wordnet has the sense {odd[0]}. Mend it, or write none if no sense fits."
        )
    shared = [concept for concept in senses[odd[0]] if all(concept in senses[name] for name in odd)]
    found = senses[odd[0]][(shared or list(senses[odd[0]]))[0]]
    return found._replace(is_correction=not is_guess or len(odd) < len(names))


def _senses(cursor: Connection, names: Iterable[str]) -> dict[str, dict[int, Settled]]:
    """The loaded concepts that each name may stand for, likeliest first. A number is a concept's."""
    numbers = {name: [int(name)] for name in names if name.isascii() and name.isdigit() and len(name) < 19}
    named = concepts_named(cursor, [name for name in names if name not in numbers]) | numbers
    wanted = orjson.dumps(sorted({concept for concepts in named.values() for concept in concepts})).decode()
    known = {row[0]: row[1:] for row in cursor.execute(sql("corrections/concepts"), [wanted]).fetchall()}
    return {
        name: {
            concept: Settled(
                concept, known[concept][0] if name in numbers else name, known[concept][1], False
            )
            for concept in named.get(name, ())
            if concept in known
        }
        for name in names
    }

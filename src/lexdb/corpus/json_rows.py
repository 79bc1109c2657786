"""Read JSON Lines, and the other JSON that libraries write for a table: an array of rows, or columns."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import orjson

from lexdb.corpus.piece import Document
from lexdb.corpus.rows import Columns, document
from lexdb.corpus.values import Json, as_json
from lexdb.errors import InputError
from lexdb.files import MAX_LINE_CHARACTERS, NOT_TEXT, Lines, Reject, is_undecoded

# Numbers stay as they are written. NaN is how pandas says that there is no value.
_DECODER = json.JSONDecoder(
    parse_float=Json,
    parse_int=lambda digits: int(digits) if len(digits) < 19 else Json(digits),
    parse_constant=lambda name: None if name == "NaN" else name,
)
_SPANS_LINES = re.compile(r"\s*(\[|\{[ \t]*[\r\n])")
_BETWEEN_ROWS = re.compile(r"[\s,\[\]]*")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def spans_lines(start: str) -> bool:
    """Whether JSON that starts like this is an array or is indented, and so has no row on each line."""
    return bool(_SPANS_LINES.match(start))


def read_json_lines(lines: Lines, columns: Columns, reject: Reject) -> Iterator[Document]:
    def values() -> Iterator[tuple[int, Any]]:
        for line in lines:
            if line.isspace():
                continue
            try:
                yield lines.number, InputError(NOT_TEXT) if is_undecoded(line) else _DECODER.decode(line)
            except (json.JSONDecodeError, RecursionError) as error:
                yield lines.number, InputError(f"not one JSON object on one line ({_cause(error)}).")

    return _documents(values(), lines.name, columns, reject)


def read_json(chunks: Iterator[str], name: str, columns: Columns, reject: Reject) -> Iterator[Document]:
    return _documents(json_values(chunks, name), name, columns, reject)


def json_values(chunks: Iterator[str], name: str) -> Iterator[tuple[int, Any]]:
    """Each value in an array or a sequence, with its line. Only one at a time need fit in memory."""
    text, start, line, depth = "", 0, 1, 0
    while True:
        gap = _BETWEEN_ROWS.match(text, start)[0]  # type: ignore[index]
        start, line, depth = start + len(gap), line + gap.count("\n"), depth + gap.count("[") - gap.count("]")
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (json.JSONDecodeError, RecursionError) as error:
            rest = len(text) - start
            if more := _at_least(rest + 1, chunks) if rest < MAX_LINE_CHARACTERS else "":
                text, start = text[start:] + more, 0
                continue
            if not rest and not depth:
                return
            line += text.count("\n", start, getattr(error, "pos", start))
            raise InputError(
                f"{name}, line {line}: the JSON is malformed or cut short ({_cause(error)})."
            ) from error
        yield line, value
        line, start = line + text.count("\n", start, end), end


def _at_least(size: int, chunks: Iterator[str]) -> str:
    taken = []
    for chunk in chunks:
        taken.append(chunk)
        if (size := size - len(chunk)) <= 0:
            break
    return "".join(taken)


def _cause(error: Exception) -> str:
    return error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "nested too deep"


def _documents(
    values: Iterable[tuple[int, Any]], name: str, columns: Columns, reject: Reject
) -> Iterator[Document]:
    # An object may leave out a kept field, but not the first good one: that is how a misspelt name shows.
    optional: tuple[str, ...] = ()
    for row, (line, record) in enumerate(chain.from_iterable(map(_rows, values)), 1):
        try:
            if not isinstance(record, dict):
                raise record if isinstance(record, InputError) else InputError("not a JSON object.")
            text, doc, kept = columns.fields(tuple(record), optional)
            if not isinstance(record[text], str | None):
                raise InputError(f"{text!r} is not a string.")
            text, doc, *kept = (carried(record.get(field)) for field in (text, doc, *kept))
        except InputError as error:
            reject(f"{name}, line {line}: {error.message}")
        else:
            optional = columns.keep
            yield document(name, row, text, doc, kept)


def _rows(numbered: tuple[int, Any]) -> list[tuple[int, Any]]:
    """By default pandas writes one object of columns, each a mapping from the index to a value."""
    line, value = numbered
    first = next(iter(value.values()), None) if isinstance(value, dict) else None
    if isinstance(first, dict) and all(
        isinstance(each, dict) and each.keys() == first.keys() for each in value.values()
    ):
        return [(line, {name: column[label] for name, column in value.items()}) for label in first]
    return [numbered]


def carried(value: Any) -> Any:
    """Half of an emoji, as a cut text ends with, becomes U+FFFD, so offsets do not move."""
    if isinstance(value, str):
        return value if value.isascii() else _HALF_CHARACTER.sub("\ufffd", value)
    if not isinstance(value, list | dict):
        return value
    try:
        if isinstance(value, list):
            return Json(as_json(list(map(carried, value))).decode())
        return Json(as_json({carried(name): carried(member) for name, member in value.items()}).decode())
    except (RecursionError, orjson.JSONEncodeError) as error:
        raise InputError("a kept field or an id is nested too deep.") from error

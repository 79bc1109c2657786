"""The user's ids and kept values, which go from the input to the output unchanged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson
import pyarrow as pa

from lexdb.errors import InputError

_TOO_EXACT = (pa.ArrowException, OverflowError, ValueError)


@dataclass(frozen=True, slots=True)
class Json:
    """A number or an object, as the input spells it."""

    text: str


@dataclass(frozen=True, slots=True)
class Exact:
    """A value that Python's types cannot hold, such as a time in nanoseconds."""

    shown: Any
    array: pa.Array  # of this one value


def from_arrow(column: pa.Array) -> list[Any]:
    column = column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
    with suppress(*_TOO_EXACT):
        if pa.types.is_timestamp(column.type):
            return list(column.cast(pa.timestamp("us", column.type.tz)).to_pylist())
        if "[ns" not in str(column.type):
            return list(column.to_pylist())
    return [
        Exact(_shown(value), column.take([row])) if value.is_valid else None
        for row, value in enumerate(column)
    ]


def _shown(value: pa.Scalar) -> Any:
    kind = value.type
    if not value.is_valid:
        return None
    if pa.types.is_struct(kind):
        return {name: _shown(member) for name, member in value.items()}
    if isinstance(value, pa.ListScalar):
        return list(map(_shown, value.values))
    if pa.types.is_timestamp(kind):
        with suppress(*_TOO_EXACT):
            return value.cast(pa.timestamp("us", kind.tz)).as_py()
    if pa.types.is_temporal(kind):
        text = value.cast(pa.string()).as_py()
        if text.startswith("<value out of range"):  # as for DuckDB's infinite dates
            raise InputError(f"A value of type {kind} is out of range. Cast it to VARCHAR.")
        return f"{text} {kind.unit}" if pa.types.is_duration(kind) else text
    return value.as_py()


def to_arrow(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind == pa.string():
        return pa.array(map(as_text, values), kind)
    if not any(isinstance(value, Exact) for value in values):
        return pa.array(values, kind)
    return pa.concat_arrays(
        [value.array.cast(kind) if isinstance(value, Exact) else pa.array([value], kind) for value in values]
    )


def as_json(value: Any) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def _plain(value: Any) -> Any:
    if isinstance(value, Json):
        return orjson.Fragment(value.text)
    return value.shown if isinstance(value, Exact) else str(value)


def as_text(value: Any) -> str | None:
    """Numbers, lists and objects are spelt as in JSON."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, Exact):
        return as_text(value.shown)
    return as_json(value).decode() if isinstance(value, int | float | list | dict | Json) else str(value)

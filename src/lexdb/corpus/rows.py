"""Formats in which a row is a document: JSON Lines, Parquet and tables in memory. See also `cells`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import IO, Any

import orjson
import pyarrow as pa

from lexdb.corpus.cells import position, read_table
from lexdb.corpus.passages import Document
from lexdb.errors import LexdbError
from lexdb.files import Lines, Reject


@dataclass(frozen=True)
class Columns:
    """The columns to read. Letter case and spaces around a name do not matter."""

    text: str = "text"
    id: str | None = None  # default: `id`, if there is one
    keep: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str, id: str | None, keep: Sequence[str]) -> "Columns":
        return cls(text, id, (keep,) if isinstance(keep, str) else tuple(keep))

    def carried(self, schemas: Sequence[pa.Schema]) -> pa.Schema:
        """The types of `doc` and the kept columns in the output: the inputs' own if all agree, else text."""
        fields = []
        for name, source in [("doc", self.id or "id"), *zip(self.keep, self.keep, strict=True)]:
            types = {_column_type(schema, source) for schema in schemas}
            fields.append((name, types.pop() if len(types) == 1 else pa.string()))
        return pa.schema(fields)

    def find(self, names: Sequence[str], place: str) -> tuple[int, int | None, list[int]]:
        """The positions among `names` of the text, the id and the kept columns."""

        def required(wanted: str, option: str) -> int:
            if (index := position(wanted, names)) is None:
                raise LexdbError(
                    f"{place} has no column {wanted!r}, only {', '.join(map(repr, names[:20])) or 'none'}. "
                    f"Name one with {option}."
                )
            if list(names).count(names[index]) > 1:
                raise LexdbError(f"{place} has several columns named {names[index]!r}. Rename all but one.")
            return index

        return (
            required(self.text, "--column"),
            required(self.id, "--id-column") if self.id else position("id", names),
            [required(name, "--keep") for name in self.keep],
        )


def document(name: str, row: int, text: str | None, doc: Any, kept: Iterable[Any]) -> Document:
    return Document(f"{name}:{row}" if doc is None or doc == "" else doc, (text or "",), tuple(kept))


def read_cells(lines: Lines, columns: Columns, tabs: bool, reject: Reject) -> Iterator[Document]:
    row = 0

    def counted(problem: str) -> None:
        nonlocal row
        row += 1
        reject(problem)

    names, rows = read_table(lines, columns.text, tabs, counted)
    if names:
        text, doc, kept = columns.find(names, f"{lines.name}, line {lines.number}")
        for _, cells in rows:
            row += 1
            named = None if doc is None else cells[doc].strip()
            yield document(lines.name, row, cells[text], named, (cells[at] for at in kept))


def read_jsonl(lines: Iterable[str], name: str, columns: Columns, reject: Reject) -> Iterator[Document]:
    @lru_cache(maxsize=64)
    def fields(names: tuple[str, ...]) -> tuple[str, str | None, list[str]]:
        text, doc, kept = columns.find(names, "the object")
        return names[text], None if doc is None else names[doc], [names[index] for index in kept]

    # An object may leave out a kept field, but not the first good one: that is how a misspelt name shows.
    optional: tuple[str, ...] = ()
    for row, (number, line) in enumerate((each for each in enumerate(lines, 1) if not each[1].isspace()), 1):
        try:
            record = orjson.loads(line)
            if not isinstance(record, dict):
                raise LexdbError("not a JSON object. JSON Lines has one object on each line.")
            names = tuple(record)
            text, doc, kept = fields(
                names + tuple(each for each in optional if position(each, names) is None)
            )
            if not isinstance(record[text], str | None):
                raise LexdbError(f"{text!r} is not a string.")
            found = document(name, row, record[text], record.get(doc), map(record.get, kept))
            orjson.dumps((found.doc, *found.kept))  # it reads deeper nesting than it can write
        except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
            cause = str(error).partition(": line")[0]
            reject(f"{name}, line {number}: not one JSON object on one line ({cause}).")
        except LexdbError as error:
            reject(f"{name}, line {number}: {error.message}")
        else:
            optional = columns.keep
            yield found


def read_parquet(file: IO[bytes], name: str, columns: Columns) -> Iterator[Document]:
    import pyarrow.parquet

    try:
        parquet = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        names = parquet.schema_arrow.names
        text, doc, kept = columns.find(names, name)
        wanted = list({names[index] for index in (text, doc, *kept) if index is not None})
        yield from read_batches(parquet.iter_batches(256, columns=wanted, use_threads=False), name, columns)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise LexdbError(f"{name} is not Parquet, or is damaged or cut short ({error}).") from error


def read_batches(batches: Iterable[pa.RecordBatch], name: str, columns: Columns) -> Iterator[Document]:
    row = 0
    for batch in batches:
        text, doc, kept = columns.find(batch.schema.names, name)
        ids = repeat(None) if doc is None else _values(batch[doc])
        for value, doc_id, *values in zip(
            _values(batch[text]), ids, *(_values(batch[at]) for at in kept), strict=False
        ):
            row += 1
            if not isinstance(value, str | None):
                raise LexdbError(f"{name}: column {columns.text!r} is not text. Name another with --column.")
            yield document(name, row, value, doc_id, values)


def _values(column: pa.Array) -> list[Any]:
    if pa.types.is_timestamp(column.type):  # Python's datetime has no nanoseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return list(column.to_pylist())


def _column_type(schema: pa.Schema, name: str) -> pa.DataType:
    index = position(name, schema.names)
    kind = pa.string() if index is None else schema.types[index]
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return pa.string() if kind in (pa.large_string(), pa.string_view(), pa.null()) else kind

"""Tables in which a row is a document: CSV, TSV, Parquet and Arrow. See also `json_rows`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from typing import IO, Any

import pyarrow as pa

from lexdb.corpus.cells import position, read_table
from lexdb.corpus.piece import Document
from lexdb.corpus.values import from_arrow
from lexdb.errors import InputError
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

    def find(self, names: Sequence[str], place: str) -> tuple[int, int | None, list[int]]:
        """The positions among `names` of the text, the id and the kept columns."""

        def required(wanted: str, option: str) -> int:
            if (index := position(wanted, names)) is None:
                raise InputError(
                    f"{place} has no column {wanted!r}, only {', '.join(map(repr, names[:20])) or 'none'}. "
                    f"Name one with {option}."
                )
            if list(names).count(names[index]) > 1:
                raise InputError(f"{place} has several columns named {names[index]!r}. Rename all but one.")
            return index

        return (
            required(self.text, "--column"),
            required(self.id, "--id-column") if self.id else position("id", names),
            [required(name, "--keep") for name in self.keep],
        )

    @lru_cache(maxsize=64)  # noqa: B019
    def fields(self, names: tuple[str, ...], optional: tuple[str, ...]) -> tuple[str, str | None, list[str]]:
        """`find` for an object, which gives the fields as it spells them."""
        names += tuple(each for each in optional if position(each, names) is None)
        text, doc, kept = self.find(names, "the object")
        return names[text], None if doc is None else names[doc], [names[index] for index in kept]

    def types(self, schema: pa.Schema, batches: Iterable[pa.RecordBatch] = ()) -> pa.Schema:
        """Those of `doc` and the kept columns. A row without an id gets a name, so then ids are text."""
        id = self.id or "id"
        doc = _column_type(schema, id)
        if doc != pa.string() and any(each[position(id, each.schema.names)].null_count for each in batches):
            doc = pa.string()
        return pa.schema([("doc", doc), *((name, _column_type(schema, name)) for name in self.keep)])


def _column_type(schema: pa.Schema, name: str) -> pa.DataType:
    index = position(name, schema.names)
    kind = pa.string() if index is None else schema.types[index]
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return pa.string() if kind in (pa.large_string(), pa.string_view(), pa.null()) else kind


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


def read_parquet(file: IO[bytes], name: str, columns: Columns) -> Iterator[Document]:
    import pyarrow.parquet

    try:
        parquet = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        names = parquet.schema_arrow.names
        text, doc, kept = columns.find(names, name)
        wanted = list({names[index] for index in (text, doc, *kept) if index is not None})
        yield from read_batches(parquet.iter_batches(256, columns=wanted, use_threads=False), name, columns)
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(f"{name} is not Parquet, or is damaged or cut short ({error}).") from error


def read_batches(batches: Iterable[pa.RecordBatch], name: str, columns: Columns) -> Iterator[Document]:
    row = 0
    for batch in batches:
        text, doc, kept = columns.find(batch.schema.names, name)
        ids = repeat(None) if doc is None else from_arrow(batch[doc])
        for value, doc_id, *values in zip(
            from_arrow(batch[text]), ids, *(from_arrow(batch[at]) for at in kept), strict=False
        ):
            row += 1
            if not isinstance(value, str | None):
                raise InputError(f"{name}: column {columns.text!r} is not text. Name another with --column.")
            yield document(name, row, value, doc_id, values)

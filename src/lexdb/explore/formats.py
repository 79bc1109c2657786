"""Write rows as aligned text, Markdown, CSV, TSV, JSON or Parquet, a batch at a time."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, count, zip_longest
from typing import IO, Any

import orjson
import pyarrow as pa

from lexdb.corpus.readable import printable
from lexdb.errors import OptionError, QueryError

FORMATS = ("table", "markdown", "csv", "tsv", "json", "jsonl", "parquet")
BATCH_ROWS = 50_000
_NARROWEST = 16
# What Markdown would take for a cell's end, emphasis, code, a link, HTML or mathematics.
_MARKUP = re.compile(r"[\\|*`\[\]<>&~$]|(?<![^\W_])_|_(?![^\W_])")


@contextmanager
def _converting() -> Iterator[None]:
    """DuckDB has values that Python, JSON or Parquet cannot hold, such as the year 12345."""
    try:
        yield
    except (OverflowError, TypeError, ValueError, pa.ArrowNotImplementedError) as error:
        raise QueryError(
            f"A value of the result cannot be converted ({error}). Cast it to VARCHAR."
        ) from error


@_converting()
def write_rows(rows: pa.RecordBatchReader, format: str, stream: IO[bytes]) -> None:
    """On a terminal, the format `table` wraps its text to fit."""
    if format not in FORMATS:
        raise OptionError(f"Unknown --format {format}. Choose from {', '.join(FORMATS)}.")
    if format == "parquet" and stream.isatty():
        raise OptionError("Parquet is binary. Send it to a file.")
    room = shutil.get_terminal_size().columns if stream.isatty() else None
    tables = map(with_unique_names, _full_batches(rows))
    # Nothing is written before the first batch, so a query that fails at once prints nothing.
    first = next(tables, with_unique_names(rows.schema.empty_table()))
    everything = chain([first], tables)
    if format == "parquet":
        from pyarrow.parquet import ParquetWriter

        with ParquetWriter(stream, first.schema) as writer:
            for table in everything:
                writer.write_table(table)
    elif format == "json":
        stream.writelines(_json_array(everything))
    else:
        for table in everything:
            stream.write(_lines(table, format, table is first, room))
    stream.flush()


def _full_batches(rows: pa.RecordBatchReader) -> Iterator[pa.Table]:
    """DuckDB's batches can be as small as one row, and columns are aligned within a batch."""
    batches, size = [], 0
    for batch in rows:
        batches.append(batch)
        if (size := size + len(batch)) >= BATCH_ROWS:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
    if size:
        yield pa.Table.from_batches(batches)


def _lines(table: pa.Table, format: str, header: bool, room: int | None) -> bytes:
    if format == "jsonl":
        return b"".join(as_json(row) + b"\n" for row in rows_of(table))
    if format == "table":
        return "".join(f"{line}\n" for line in aligned(table, room)[0 if header else 2 :]).encode()
    if format == "markdown":
        return "".join(
            f"| {' | '.join(cells)} |\n" for cells in _markdown(table)[0 if header else 2 :]
        ).encode()
    from lexdb.corpus.spreadsheet import delimited

    return delimited(table, "," if format == "csv" else "\t", header)


def _markdown(table: pa.Table) -> list[list[str]]:
    rows = [table.column_names, *(row.values() for row in rows_of(table))]
    names, *cells = [[_MARKUP.sub(r"\\\g<0>", printable(shown(value))) for value in row] for row in rows]
    return [names, ["--:" if is_number(field.type) else "---" for field in table.schema], *cells]


def _json_array(tables: Iterable[pa.Table]) -> Iterator[bytes]:
    for number, table in enumerate(tables):
        yield (b"," if number else b"[") + as_json(rows_of(table))[1:-1]
    yield b"]\n"


@_converting()
def rows_of(table: pa.Table | pa.RecordBatch) -> list[dict[str, Any]]:
    return list(table.to_pylist(maps_as_pydicts="lossy"))


def as_json(value: object) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_NON_STR_KEYS)


def _plain(value: object) -> object:
    return orjson.Fragment(f"{value:f}") if isinstance(value, Decimal) else str(value)


def with_unique_names(table: pa.Table) -> pa.Table:
    """A join can give two columns one name, and a row object would keep only one of them."""
    names: list[str] = []
    for name in table.column_names:
        others = (f"{name}_{n}" for n in count(1) if f"{name}_{n}" not in [*names, *table.column_names])
        names.append(next(others) if name in names else name)
    return table.rename_columns(names)


def is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind))


def shown(value: object) -> str:
    """A value as people read it."""
    if isinstance(value, float):
        return f"{value:.7g}" if abs(value) < 1e6 else repr(value)
    if isinstance(value, list | dict | bool):
        return as_json(value).decode()
    return "" if value is None else str(value)


def aligned(table: pa.Table, room: int | None = None, longest: int | None = None) -> list[str]:
    """A header, a rule and the rows. The widest columns wrap until all fit into `room`, if they can."""
    rows = [table.column_names, *(row.values() for row in rows_of(table))]
    cells = [[printable(shown(value)) for value in row] for row in rows]
    if longest:
        cells = [[text[: longest - 1] + "…" if text[longest:] else text for text in row] for row in cells]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    while room and sum(widths) + 2 * (len(widths) - 1) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] = max(min(max(widths) - 1, room), _NARROWEST)
    cells.insert(1, ["-" * size for size in widths])
    right = [is_number(field.type) for field in table.schema]
    return [
        "  ".join(map(_padded, line, widths, right)).rstrip()
        for row in cells
        for line in zip_longest(*map(_wrapped, row, widths), fillvalue="")
    ]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(text: str, size: int) -> list[str]:
    return [text] if _width(text) <= size else textwrap.wrap(text, max(size * len(text) // _width(text), 1))


def _padded(text: str, size: int, right: bool) -> str:
    gap = " " * (size - _width(text))
    return gap + text if right else text + gap

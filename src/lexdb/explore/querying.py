"""Run users' SQL."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import duckdb
import pyarrow as pa

from lexdb.errors import OptionError, QueryError
from lexdb.explore.formats import BATCH_ROWS, FORMATS, write_rows
from lexdb.files import replacing
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, identifier

Parameters = Sequence[object] | Mapping[str, object] | None
# The file is attached read-only, but COPY could write over it, and ATTACH or SET would reach other threads.
# CREATE is for temporary tables and macros, and MULTI is what DuckDB calls a PIVOT.
_READING = {"SELECT", "CREATE", "MULTI"}
_GARBLED = re.compile(r"\b(INTERVAL|BIT|BLOB|BIGNUM|UHUGEINT|GEOMETRY|TIME WITH TIME ZONE)\b")
_EXPLAIN = re.compile(r"\s*EXPLAIN\s+(?:ANALY[SZ]E\s+|\([\w\s,']*\)\s*(?=\w))?", re.IGNORECASE)


@contextmanager
def reading(
    snapshot: Snapshot, query: str, parameters: Parameters, tables: Mapping[str, Any], printed: bool = False
) -> Iterator[pa.RecordBatchReader]:
    """The rows of the query's last statement. It may read files, and `tables` by their names."""
    with snapshot.cursor() as cursor, explained(), _interruptible(cursor) as call:
        cursor.execute("SET python_enable_replacements = false")
        for name, table in tables.items():
            cursor.register(name, table.to_arrow() if hasattr(table, "to_arrow") else table)
        _check_only_reads(cursor, query)
        rows = call(lambda: cursor.sql(without_ending(query), params=parameters))
        if rows is None:
            raise QueryError(
                "The last statement gives no rows, and nothing that it makes is kept. End with a SELECT."
            )
        reader = call(lambda: (printable(rows) if printed else rows).to_arrow_reader(BATCH_ROWS))
        batches = iter(lambda: call(lambda: next(reader, None)), None)
        yield pa.RecordBatchReader.from_batches(reader.schema, batches)


@contextmanager
def _interruptible(cursor: Connection) -> Iterator[Callable[[Callable[[], Any]], Any]]:
    """Make calls in another thread, so that this one hears Ctrl-C. Arrow's reader never looks for it."""
    with ThreadPoolExecutor(1) as thread:

        def call(step: Callable[[], Any]) -> Any:
            future = thread.submit(step)
            try:
                return future.result()
            finally:
                while not future.done():
                    cursor.interrupt()
                    wait([future], 0.05)

        yield call


def export(snapshot: Snapshot, query: str, target: Path | IO[bytes], format: str | None) -> None:
    if not isinstance(target, Path):
        with reading(snapshot, query, None, {}, printed=format != "parquet") as rows:
            return write_rows(rows, format or "table", target)
    if target.is_dir() or not target.parent.is_dir():
        raise OptionError(f"-o {target}: name a file in a folder that exists.")
    quoted = re.search(rf"[/\\'\"]{re.escape(target.name)}['\"]", query)
    if target.exists() and (quoted or target.samefile(snapshot.path)):
        raise OptionError(f"-o {target} is a file that this query reads. Write to another place.")
    named = target.suffix.lower()[1:]
    if not format and named not in FORMATS:
        raise OptionError(f"Name the --format of {target}, or give it an extension such as .csv or .parquet.")
    is_device = target.exists() and not target.is_file()
    with target.open("wb") if is_device else replacing(target.resolve()) as stream:
        return export(snapshot, query, stream, format or named)


def without_ending(query: str) -> str:
    """DuckDB pastes a query into the next that is built on it, so semicolons and comments must not end it."""
    text = query.encode()
    for start, kind in reversed(duckdb.tokenize(query)):
        if kind != duckdb.token_type.comment and text[start : start + 1] != b";":
            break
        text = text[:start]
    return text.decode()


def printable(rows: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    """With DuckDB's own text for the values that Arrow garbles, such as intervals and bits."""
    casts = ["::VARCHAR" if _GARBLED.search(str(type)) else "" for type in rows.types]
    columns = (
        f"#{place}{cast} AS {identifier(name)}"
        for place, (name, cast) in enumerate(zip(rows.columns, casts, strict=True), 1)
    )
    return rows.project(", ".join(columns)) if any(casts) else rows


def statements(cursor: Connection, query: str) -> list[duckdb.Statement]:
    if re.search("[\ud800-\udfff]", query):
        raise QueryError("The query is not valid Unicode. Check how it was decoded.")
    return cursor.extract_statements(query)


def _check_only_reads(cursor: Connection, query: str) -> None:
    if not (parsed := statements(cursor, query)):
        raise QueryError('The query is empty. Try: lexdb sql "FROM lexicons"')
    for statement in parsed:
        kind = statement.type.name
        if kind == "EXPLAIN" and (prefix := _EXPLAIN.match(statement.query)):
            _check_only_reads(cursor, statement.query[prefix.end() :])  # EXPLAIN ANALYZE runs it
        elif kind not in _READING:
            raise QueryError(
                f"lexdb sql only reads, so it cannot run {kind}. To save a result, use -o. "
                "To change the database, use lexdb ingest or a DuckDB client."
            )


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except duckdb.CatalogException as error:
        raise QueryError(
            f"{str(error).rstrip()}\nFor the views and their columns, run: lexdb sql --schema"
        ) from error
    # An error after the first rows comes through Arrow, as an OSError without a number.
    except (duckdb.Error, pa.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise QueryError(str(error).rstrip()) from error

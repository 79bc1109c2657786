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
from lexdb.explore.table import Table
from lexdb.files import replacing
from lexdb.store.snapshot import Snapshot, attach
from lexdb.store.sql import Connection

Parameters = Sequence[object] | Mapping[str, object] | None
# The file is attached read-only, but COPY could write over it, and ATTACH or SET would reach other threads.
# CREATE is for temporary tables and macros, and MULTI is what DuckDB calls a PIVOT.
_READING = {"SELECT", "CREATE", "MULTI"}
_EXPLAIN = re.compile(r"\s*EXPLAIN\s+(?:ANALY[SZ]E\s+|\([\w\s,']*\)\s*(?=\w))?", re.IGNORECASE)


@contextmanager
def reading(
    snapshot: Snapshot, query: str, parameters: Parameters, tables: Mapping[str, Any]
) -> Iterator[pa.RecordBatchReader]:
    """The rows of the query's last statement. It may read files, and `tables` by their names."""
    with snapshot.cursor() as cursor, _explained(), _interruptible(cursor) as call:
        cursor.execute("SET python_enable_replacements = false")
        for name, table in tables.items():
            cursor.register(name, table.to_arrow() if hasattr(table, "to_arrow") else table)
        _check_only_reads(cursor, query)
        rows = call(lambda: cursor.sql(query, params=parameters))
        if rows is None:
            raise QueryError(
                "The last statement gives no rows, and nothing that it makes is kept. End with a SELECT."
            )
        reader = call(lambda: rows.to_arrow_reader(BATCH_ROWS))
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
        with reading(snapshot, query, None, {}) as rows:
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


def run_locked(path: Path, query: str, max_rows: int, max_mb: int, memory_mb: int, threads: int) -> Table:
    """One SELECT from a stranger. DuckDB's memory limit is soft, and it has none on time."""
    with attach(path, "READ_ONLY", threads) as connection, _explained():
        connection.execute(
            f"SET memory_limit = '{int(memory_mb)}MB'; SET temp_directory = ''; "
            "SET python_enable_replacements = false; SET autoinstall_known_extensions = false; "
            "SET autoload_known_extensions = false; SET enable_external_access = false; "
            # The file's own free blocks may hold removed data, and a proxy's address may hold a password.
            "SET disabled_filesystems = 'LocalFileSystem'; SET http_proxy = ''; SET lock_configuration = true"
        )
        if [statement.type.name for statement in _statements(connection, query)] != ["SELECT"]:
            raise QueryError(
                "Only one SELECT statement can be run here. A PIVOT must list its values with IN."
            )
        reader = connection.sql(query).to_arrow_reader(min(max_rows + 1, 1024))
        batches, rows, size = [], 0, 0
        for batch in reader:
            batches.append(batch)
            rows, size = rows + len(batch), size + batch.nbytes
            if size > max_mb << 20:
                raise QueryError(f"The result is larger than the limit of {max_mb} MB. Select less.")
            if rows > max_rows:
                break
        return Table(pa.Table.from_batches(batches, reader.schema).slice(0, max_rows), rows > max_rows)


def _statements(cursor: Connection, query: str) -> list[duckdb.Statement]:
    if re.search("[\ud800-\udfff]", query):
        raise QueryError("The query is not valid Unicode. Check how it was decoded.")
    return cursor.extract_statements(query)


def _check_only_reads(cursor: Connection, query: str) -> None:
    statements = _statements(cursor, query)
    if not statements:
        raise QueryError('The query is empty. Try: lexdb sql "FROM lexicons"')
    for statement in statements:
        kind = statement.type.name
        if kind == "EXPLAIN" and (prefix := _EXPLAIN.match(statement.query)):
            _check_only_reads(cursor, statement.query[prefix.end() :])  # EXPLAIN ANALYZE runs it
        elif kind not in _READING:
            raise QueryError(
                f"lexdb sql only reads, so it cannot run {kind}. To save a result, use -o. "
                "To change the database, use lexdb ingest or a DuckDB client."
            )


@contextmanager
def _explained() -> Iterator[None]:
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

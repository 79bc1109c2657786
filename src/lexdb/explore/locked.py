"""Run a stranger's SQL: one SELECT, which reaches nothing but the database."""

import re
from pathlib import Path

import duckdb
import pyarrow as pa

from lexdb.errors import QueryError
from lexdb.explore.querying import explained, printable, statements, without_ending
from lexdb.explore.table import Table
from lexdb.store.snapshot import attach
from lexdb.store.sql import Connection

LOCK = (
    "SET temp_directory = ''; SET python_enable_replacements = false; "
    "SET autoinstall_known_extensions = false; SET autoload_known_extensions = false; "
    # These settings can be read. One names the home folder, and a proxy's address may hold a password.
    "SET secret_directory = ''; SET http_proxy = ''; SET enable_external_access = false; "
    # The file's own free blocks may hold removed data.
    "SET disabled_filesystems = 'LocalFileSystem'; SET lock_configuration = true"
)


def run_locked(
    path: Path, query: str, max_rows: int, max_mb: int, memory_mb: int, threads: int, printed: bool = False
) -> Table:
    """DuckDB's memory limit is soft, and it has none on time. `printed` values are for text, not Arrow."""
    with attach(path, "READ_ONLY", threads) as connection, explained():
        connection.execute(f"SET memory_limit = '{int(memory_mb)}MB'; {LOCK}")
        _check_one_select(connection, query)
        try:
            # With a limit, DuckDB sorts only as many rows as are wanted.
            rows = connection.sql(without_ending(query)).limit(max_rows + 1)
            table = _read((printable(rows) if printed else rows).to_arrow_reader(1024), max_mb)
        except (duckdb.OutOfMemoryException, OSError, MemoryError) as error:
            if "Out of Memory" not in str(error):
                raise
            raise QueryError(
                f"The query passed the memory limit of {memory_mb:,} MB. "
                "Give each join a condition and select less, or use the command line: lexdb sql"
            ) from error
        return Table(table.slice(0, max_rows), len(table) > max_rows)


def _check_one_select(connection: Connection, query: str) -> None:
    kinds = [statement.type.name for statement in statements(connection, query)]
    if not kinds:
        raise QueryError("The query is empty. Try: FROM lexicons")
    if kinds == ["SELECT"]:
        return
    if {"CREATE", "MULTI"} & {*kinds} and re.search(r"\bPIVOT\b", query, re.IGNORECASE):
        cause = "A PIVOT counts as one if it lists its values with IN."
    elif len(kinds) > 1:
        cause = f"This is {len(kinds)} statements."
    else:
        cause = f"This is {kinds[0]}, and the server only reads."
    raise QueryError(f"Only one SELECT statement can be run here. {cause}")


def _read(reader: pa.RecordBatchReader, max_mb: int) -> pa.Table:
    batches, size = [], 0
    for batch in reader:
        batches.append(batch)
        if (size := size + batch.nbytes) > max_mb << 20:
            raise QueryError(
                f"The result is larger than the limit of {max_mb} MB. "
                "Select less, or write it to a file with: lexdb sql -o FILE QUERY"
            )
    return pa.Table.from_batches(batches, reader.schema)

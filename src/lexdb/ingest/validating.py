"""Check a source without loading it: read it into a database in memory, and run the checks of an ingest."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from lexdb.derive import concepts
from lexdb.errors import InputError
from lexdb.ingest.loaded import Loaded
from lexdb.ingest.loading import Loader
from lexdb.ingest.source import Request
from lexdb.store.snapshot import Snapshot, attach
from lexdb.store.sql import Connection, literal, sql


def check_source(request: Request, snapshot: Snapshot | None, threads: int | None) -> pa.Table:
    """`snapshot` has the wordnets that the source may refer to, and the English to compare it with."""
    with TemporaryDirectory() as scratch, attach(Path(":memory:"), "READ_WRITE", threads) as connection:
        connection.execute(f"SET temp_directory = {literal(scratch)}")
        _create_stored_tables(connection, snapshot)
        concepts.create_tables(connection)
        with snapshot.cursor() if snapshot else connection.cursor().execute("USE lexdb") as cursor:
            loader = Loader(
                connection, replace(request, loaded=Loaded(cursor)), Path(scratch), lambda _: None
            )
            loader.load()
        sources = list(loader.statuses)
        connection.execute("SET VARIABLE checked = ?", [sources])
        if snapshot:
            connection.execute(sql("ingest/context"))
        concepts.check_only(connection, sources)
        connection.execute(f"CREATE VIEW problems AS\n{sql('views/problems')}")
        return findings(connection, sources)


def _create_stored_tables(connection: Connection, snapshot: Snapshot | None) -> None:
    """Like those of the database, if there is one, since Alembic is slow to import."""
    if not snapshot:
        from lexdb.store.migrating import migrate

        migrate(connection)
        return
    connection.execute(f"ATTACH {literal(str(snapshot.path))} AS loaded (TYPE duckdb, READ_ONLY)")
    connection.execute("CREATE SCHEMA stored")
    query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'stored'"
    for (table,) in connection.execute(query).fetchall():
        connection.execute(f"CREATE TABLE stored.{table} AS FROM loaded.stored.{table} LIMIT 0")


def findings(cursor: Connection, sources: list[str]) -> pa.Table:
    return cursor.sql(sql("ingest/findings"), params={"sources": sources}).to_arrow_table()


def unreadable(name: str, error: InputError) -> pa.Table:
    """The one finding for a file that an ingest would refuse."""
    line = re.search(r", line (\d+):", error.message)
    row = {"code": "unreadable", "severity": "error", "id": None, "file": name, "line": line and int(line[1])}
    return pa.Table.from_pylist([row | {"message": error.message}])

"""A write, and all that must follow it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexdb.derive import refresh
from lexdb.store import schema
from lexdb.store.aligning import align
from lexdb.store.sql import Connection
from lexdb.store.views import create_views
from lexdb.store.writing import Report, writing


@contextmanager
def updating(path: Path, report: Report, threads: int | None = None) -> Iterator[Connection]:
    """A connection on which to change the stored tables. Concepts, views and derived tables then follow."""
    with writing(path, report, threads) as connection:
        yield connection
        from lexdb.ingest.evidence import analysing  # slow to import, and every read imports this module

        report("Aligning concepts")
        align(connection)
        analysing.prepare(connection)
        if schema.outdated(connection):
            create_views(connection)
            schema.record_recipes(connection)
        analysing.analyse(connection, report)
        refresh.refresh(connection, report)


def is_current(connection: Connection) -> bool:
    """Whether this lexdb would have built the file as it is."""
    return schema.is_current(connection) and refresh.is_current(connection)

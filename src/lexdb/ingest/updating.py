"""A write, and all that must follow it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexdb.derive import encoded, tagging
from lexdb.derive.concepts import ALIGNED, align
from lexdb.derive.refresh import finish, is_finished, refresh
from lexdb.derive.views import VIEWS
from lexdb.ingest.analysing import ANALYSED, ANALYSED_TABLES, check_new_sources
from lexdb.store import schema
from lexdb.store.sql import Connection
from lexdb.store.writing import Report, writing

# A stage may read the stages before it.
EVIDENCE_STAGES = (ANALYSED, *tagging.STAGES, *encoded.STAGES)
STAGES = (ALIGNED, ANALYSED_TABLES, VIEWS, *EVIDENCE_STAGES)


@contextmanager
def updating(path: Path, report: Report, threads: int | None = None) -> Iterator[Connection]:
    """A connection on which to change the stored tables. Concepts, views and derived tables then follow."""
    with writing(path, report, threads) as connection:
        earlier = [source for (source,) in connection.execute("SELECT source FROM stored.sources").fetchall()]
        yield connection
        report("Aligning concepts")
        update_views(connection)
        check_new_sources(connection, but=earlier)
        for stage in EVIDENCE_STAGES:
            refresh(connection, stage, report)
        finish(connection, STAGES)


def update_views(connection: Connection) -> None:
    """Bring the views of the wordnets up to date with the stored tables."""
    align(connection)
    refresh(connection, ANALYSED_TABLES)
    refresh(connection, VIEWS)


def is_current(connection: Connection) -> bool:
    """Whether this lexdb would have built the file as it is."""
    return schema.revision(connection) == schema.revisions()[-1] and is_finished(connection, STAGES)

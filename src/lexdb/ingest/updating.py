"""A write, and all that must follow it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexdb.derive import encoded, tagging
from lexdb.derive.concepts import ALIGNED, align
from lexdb.derive.refresh import finish, is_finished, refresh, refresh_together
from lexdb.derive.views import VIEWS
from lexdb.ingest.analysing import ANALYSED, ANALYSED_TABLES, check_new_sources
from lexdb.store import schema
from lexdb.store.sql import Connection
from lexdb.store.writing import Report, writing

# These read none of each other, and are built side by side. The longest comes first.
INDEPENDENT = ("glosses", "words", "inflected", "spread")
_TAGGING = {stage.name: stage for stage in tagging.STAGES}
FIRST_STAGES = tuple(_TAGGING[name] for name in INDEPENDENT)
# Each may read the stages before it.
LATER_STAGES = (*(stage for stage in tagging.STAGES if stage.name not in INDEPENDENT), *encoded.STAGES)
STAGES = (ALIGNED, ANALYSED_TABLES, VIEWS, ANALYSED, *tagging.STAGES, *encoded.STAGES)


@contextmanager
def updating(path: Path, report: Report, threads: int | None = None) -> Iterator[Connection]:
    """A connection on which to change the stored tables. Concepts, views and derived tables then follow."""
    with writing(path, report, threads) as connection:
        sources = "SELECT source, checksum FROM stored.sources"
        before = set(connection.execute(sources).fetchall())
        yield connection
        unchanged = [source for source, _ in before.intersection(connection.execute(sources).fetchall())]
        report("Aligning concepts")
        update_views(connection)
        check_new_sources(connection, but=unchanged)
        update_evidence(connection, report)
        finish(connection, STAGES)


def update_views(connection: Connection) -> None:
    """Bring the views of the wordnets up to date with the stored tables."""
    align(connection)
    refresh(connection, ANALYSED_TABLES)
    refresh(connection, VIEWS)


def update_evidence(connection: Connection, report: Report) -> None:
    """Bring all that tagging reads up to date with the views."""
    refresh(connection, ANALYSED, report)
    refresh_together(connection, FIRST_STAGES, report)
    for stage in LATER_STAGES:
        refresh(connection, stage, report)


def is_current(connection: Connection) -> bool:
    """Whether this lexdb would have built the file as it is."""
    return schema.revision(connection) == schema.revisions()[-1] and is_finished(connection, STAGES)

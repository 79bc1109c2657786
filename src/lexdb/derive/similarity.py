"""The similarity measures in db/similarity/: SQL macros over a table of concept pairs."""

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql, sql_names


def prepare_similarity(snapshot: Snapshot) -> None:
    """Let the snapshot's cursors call `memory.lch('pairs')`, `memory.jcn('pairs', NULL)` and the rest."""

    def create() -> None:
        with snapshot.cursor() as cursor:
            cursor.begin()
            for name in sql_names("similarity"):
                cursor.execute(sql(name))
            cursor.commit()

    snapshot.cached("similarity", create)

"""Compare two wordnets, concept by concept."""

from typing import NamedTuple

from lexdb.explore.table import Table
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql


class Diff(NamedTuple):
    summary: Table  # a row per kind of fact, such as word or gloss
    rows: Table  # a row per change


def diff(snapshot: Snapshot, old: str, new: str) -> Diff:
    with snapshot.cursor() as cursor:
        cursor.execute(sql("explore/diff/1_facts"), {"old": old, "new": new})
        cursor.execute(sql("explore/diff/2_changes"))
        return Diff(
            *(Table(cursor.sql(sql(f"explore/diff/{part}")).to_arrow_table()) for part in Diff._fields)
        )

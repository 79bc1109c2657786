"""Bring the tagger's derived tables up to date."""

from collections.abc import Callable

from lexdb.derive.stage import Stage
from lexdb.store.sql import Connection

STAGES: list[Stage] = []


def refresh(connection: Connection, report: Callable[[str], None] = lambda _: None) -> None:
    """Rebuild what is out of date. `report` is told of each piece of work as it starts."""

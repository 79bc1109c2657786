"""The database object."""

import os

from lexdb.api.building import Building
from lexdb.api.evaluating import Evaluating
from lexdb.api.exploring import Exploring
from lexdb.api.searching import Searching
from lexdb.api.sources import Sources
from lexdb.api.tagging import Tagging
from lexdb.api.tuning import Tuning


class Database(Sources, Building, Searching, Exploring, Tagging, Evaluating, Tuning):
    """A lexdb file. One object can serve many threads, and it follows later ingests."""


def open(path: str | os.PathLike[str] | None = None, threads: int | None = None) -> Database:
    """Open the database at `path`, else at `LEXDB_DB`, else in the user's data folder.

    The file need not exist until something is read from it. `threads` caps DuckDB's threads.
    """
    return Database(path, threads)

"""Every wordnet in one DuckDB file, and a word-sense tagger that runs on it as SQL."""

from lexdb.api.database import Database, open
from lexdb.api.tagger import Tagger
from lexdb.errors import (
    DatabaseError,
    DownloadError,
    InputError,
    LexdbError,
    NotFoundError,
    NotInstalledError,
    NotLoadedError,
    OptionError,
    QueryError,
    RunError,
)

__all__ = [
    "Database",
    "DatabaseError",
    "DownloadError",
    "InputError",
    "LexdbError",
    "NotFoundError",
    "NotInstalledError",
    "NotLoadedError",
    "OptionError",
    "QueryError",
    "RunError",
    "Tagger",
    "open",
]

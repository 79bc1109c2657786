"""Every wordnet in one DuckDB file, and a word-sense tagger that runs on it as SQL."""

from lexdb.api.database import Database, open
from lexdb.errors import LexdbError

__all__ = ["Database", "LexdbError", "open"]

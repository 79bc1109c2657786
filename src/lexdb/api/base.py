"""What every part of the API starts from: the file, and its newest version."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from lexdb.errors import LexdbError

if TYPE_CHECKING:
    from lexdb.store.snapshot import Snapshot


class Base:
    def __init__(self, path: str | os.PathLike[str] | None = None, threads: int | None = None) -> None:
        default = os.environ.get("LEXDB_DB") or user_data_path("lexdb") / "lexdb.duckdb"
        self.path = Path(path or default).expanduser().resolve()
        self.threads = threads
        self._newest: tuple[tuple[int, int], Snapshot] | None = None
        self._lock = threading.Lock()

    def snapshot(self) -> "Snapshot":
        """The newest version of the file."""
        from lexdb.store.snapshot import Snapshot

        if not self.path.exists():
            raise LexdbError(f"There is no database at {self.path} yet. Run: lexdb ingest wordnet")
        status = self.path.stat()
        version = (status.st_ino, status.st_mtime_ns)
        with self._lock:
            if self._newest is None or self._newest[0] != version:
                self._newest = (version, Snapshot(self.path, self.threads))
            return self._newest[1]

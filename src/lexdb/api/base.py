"""What every part of the API starts from: the file, and its newest version."""

import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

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
        """The newest version of the file, first brought up to date if another lexdb wrote it."""
        with self._lock:
            if self._newest is None or self._newest[0] != self._version():
                from lexdb.ingest.updating import is_current

                newest = self._open()
                with newest[1].cursor() as cursor:
                    current = is_current(cursor)
                if not current:
                    newest[1].close()
                    self.refresh(_announce_upgrade(self.path))
                    newest = self._open()
                self._newest = newest
            return self._newest[1]

    def refresh(self, report: Callable[[str], None] = lambda _: None) -> None:
        """Migrate the file, and rebuild the views and derived tables that are out of date."""
        from lexdb.ingest.updating import is_current, updating
        from lexdb.store.writing import Unchanged

        self._require_file()
        with updating(self.path, report, self.threads) as connection:
            if is_current(connection):
                raise Unchanged

    def close(self) -> None:
        """Let go of the file, so that another program can write to it. A later call opens it again."""
        with self._lock:
            if self._newest:
                self._newest[1].close()
            self._newest = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> "tuple[tuple[int, int], Snapshot]":
        from lexdb.store.snapshot import Snapshot

        return self._version(), Snapshot(self.path, self.threads)

    def _version(self) -> tuple[int, int]:
        self._require_file()
        status = self.path.stat()
        return status.st_ino, status.st_mtime_ns

    def _require_file(self) -> None:
        if not self.path.exists():
            raise LexdbError(f"There is no database at {self.path} yet. Run: lexdb ingest wordnet")


def _announce_upgrade(path: Path) -> Callable[[str], None]:
    """A report that speaks once, when the work starts."""
    import logging

    @cache
    def announce() -> None:
        logging.getLogger("lexdb").warning("Bringing %s up to date for this version of lexdb.", path)

    return lambda _: announce()

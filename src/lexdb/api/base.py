"""What every part of the API starts from: the file, and its newest version."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lexdb.errors import DatabaseError, NotLoadedError
from lexdb.store.location import database_path, for_database

if TYPE_CHECKING:
    from lexdb.store.snapshot import Holder, Snapshot


class Base:
    @staticmethod
    def upgrade_steps() -> AbstractContextManager[Callable[[str], None]]:
        """What is told of each step of bringing a file up to date. The command line puts its bar here."""
        return nullcontext(lambda _: None)

    def __init__(self, path: str | os.PathLike[str] | None = None, threads: int | None = None) -> None:
        self.path = database_path(path)
        self.threads = threads
        self._holder: Holder | None = None
        self._lock = threading.Lock()

    def snapshot(self) -> "Snapshot":
        """The newest version of the file, first brought up to date if another lexdb wrote it."""
        if held := self._held():
            return held
        with self._lock:
            if held := self._held():  # another thread was first
                return held
            from lexdb.ingest.updating import is_current
            from lexdb.store.snapshot import Holder

            newest = self._open()
            with newest[1].cursor() as cursor:
                current = is_current(cursor)
            if not current:
                newest[1].close()
                self._upgrade()
                newest = self._open()
            self._holder = Holder(self.path, newest)
            return newest[1]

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
            if held := self._holder and self._holder.held:
                held[1].close()
            self._holder = None

    def __reduce__(self) -> tuple[type[Self], tuple[Path, int | None]]:
        """Another process opens the file for itself."""
        return type(self), (self.path, self.threads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _upgrade(self) -> None:
        import logging

        @cache
        def announce() -> None:
            logging.getLogger("lexdb").warning("Bringing %s up to date for this version of lexdb.", self.path)

        def report(step: str) -> None:
            announce()
            show(step)

        try:
            with self.upgrade_steps() as show:
                self.refresh(report)
        except OSError as error:
            raise DatabaseError(
                f"{self.path} is from another version of lexdb and must be brought up to date, which "
                f"needs to write beside it ({error.strerror}). Copy it to a folder of your own."
            ) from error

    def _held(self) -> "Snapshot | None":
        held = (holder := self._holder) and holder.held
        return held[1] if held and held[0] == self._version() else None

    def _open(self) -> "tuple[tuple[int, int], Snapshot]":
        from lexdb.store.snapshot import Snapshot

        return self._version(), Snapshot(self.path, self.threads)

    def _version(self) -> tuple[int, int]:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            message = f"There is no database at {self.path} yet. Run: lexdb ingest wordnet"
            raise NotLoadedError(for_database(message, self.path)) from None
        return status.st_ino, status.st_mtime_ns

    def _require_file(self) -> None:
        self._version()

"""Reading one version of the database file."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

import duckdb

from lexdb.store.sql import Connection, literal

T = TypeVar("T")


class Snapshot:
    """The file as it was when opened, read-only. It stays valid after an ingest replaces the file."""

    def __init__(self, path: Path, threads: int | None = None) -> None:
        self.path = path
        # duckdb.connect(path) would keep serving a replaced file from its per-process cache.
        self._connection = duckdb.connect(config={"threads": threads} if threads else {})
        self._connection.execute(f"ATTACH {literal(str(path))} AS lexdb (READ_ONLY)")
        self._cache: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def cursor(self) -> Connection:
        """A connection for one thread, with its own temporary tables. Use it in a `with` block."""
        return self._connection.cursor().execute("USE lexdb")

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something once for this version of the file."""
        with self._lock:
            if key not in self._cache:
                self._cache[key] = build()
            return cast(T, self._cache[key])

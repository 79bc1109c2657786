"""Reading one version of the database file."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

import duckdb

from lexdb.errors import LexdbError
from lexdb.store.schema import check_ours
from lexdb.store.sql import Connection, literal, sql

T = TypeVar("T")


def attach(path: Path, options: str, threads: int | None = None) -> Connection:
    """A connection that has the file as its database `lexdb`."""
    # duckdb.connect(path) would keep serving a replaced file from its per-process cache.
    connection = duckdb.connect(config={"threads": threads} if threads else {})
    try:
        connection.execute(f"ATTACH {literal(str(path))} AS lexdb (TYPE duckdb, {options})")
    except (duckdb.IOException, duckdb.SerializationException) as error:
        if "lock" in str(error).replace(str(path), "") or "another process" in str(error):
            raise LexdbError(f"Another program has {path} open. Close it there first. {error}") from error
        raise LexdbError(f"{path} cannot be opened. Name another file with --db. {error}") from error
    return connection.execute("USE lexdb; SET enable_progress_bar = false")


class Snapshot:
    """The file as it was when opened, read-only. It stays valid after an ingest replaces the file."""

    def __init__(self, path: Path, threads: int | None = None) -> None:
        self.path = path
        self._connection = attach(path, "READ_ONLY", threads)
        [(needless,)] = self._connection.execute(sql("needless_optimizers")).fetchall()
        self._connection.execute(f"SET disabled_optimizers = {literal(needless)}")
        self._cache: dict[Hashable, Any] = {}
        self._lock = threading.RLock()
        try:
            check_ours(self._connection, path)
        except LexdbError:
            self.close()
            raise

    def cursor(self) -> Connection:
        """A connection for one thread, with its own temporary tables. Use it in a `with` block."""
        return self._connection.cursor().execute("USE lexdb")

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something once for this version of the file."""
        with self._lock:
            if key not in self._cache:
                self._cache[key] = build()
            return cast(T, self._cache[key])

    def close(self) -> None:
        """Let go of the file. Cursors that are still open stop working."""
        self._connection.close()
        self._cache.clear()

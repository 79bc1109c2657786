"""Reading one version of the database file."""

import gc
import os
import threading
import weakref
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, ClassVar, cast

import duckdb

from lexdb.errors import DatabaseError, LexdbError
from lexdb.store.schema import check_ours
from lexdb.store.sql import Connection, execute, literal, sql


def attach(path: Path, options: str, threads: int | None = None) -> Connection:
    """A connection that has the file as its database `lexdb`."""
    # duckdb.connect(path) would keep serving a replaced file from its per-process cache.
    connection = duckdb.connect(config={"threads": threads} if threads else {})
    try:
        connection.execute(f"ATTACH {literal(str(path))} AS lexdb (TYPE duckdb, {options})")
    except (duckdb.IOException, duckdb.SerializationException) as error:
        if "lock" in str(error).replace(str(path), "") or "another process" in str(error):
            raise DatabaseError(f"Another program has {path} open. Close it there first. {error}") from error
        raise DatabaseError(f"{path} cannot be opened. Name another file with --db. {error}") from error
    return connection.execute("USE lexdb; SET enable_progress_bar = false")


class Snapshot:
    """The file as it was when opened, read-only. It stays valid after an ingest replaces the file."""

    def __init__(self, path: Path, threads: int | None = None) -> None:
        self.path = path
        self._connection = attach(path, "READ_ONLY", threads)
        [(needless,)] = self._connection.execute(sql("needless_optimizers")).fetchall()
        self._connection.execute(f"SET disabled_optimizers = {literal(needless)}")
        self._cache: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}
        try:
            check_ours(self._connection, path)
        except LexdbError:
            self.close()
            raise

    def cursor(self) -> Connection:
        """A connection for one thread, with its own temporary tables. Use it in a `with` block."""
        return execute(self._connection.cursor(), "USE lexdb")

    def cached[T](self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something once for this version of the file."""
        if (found := self._cache.get(key)) is not None:
            return found  # type: ignore[no-any-return]
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._cache:
                self._cache[key] = build()
            return cast(T, self._cache[key])

    def close(self) -> None:
        """Let go of the file. Cursors that are still open stop working."""
        self._connection.close()
        self._cache.clear()


class Holder:
    """Keeps a snapshot open between calls, but not while this process replaces its file."""

    _all: ClassVar[set["weakref.ref[Holder]"]] = set()
    _inherited: ClassVar[list[object]] = []

    def __init__(self, path: Path, held: tuple[Hashable, Snapshot]) -> None:
        self._path = path
        self.held: tuple[Hashable, Snapshot] | None = held  # with the version of the file
        self._all.add(weakref.ref(self, self._all.discard))

    @classmethod
    def let_go(cls, path: Path) -> list[Snapshot]:
        """Give the snapshots of the file that stay open, because something is still using them."""
        dropped = []
        for reference in cls._all.copy():
            if (holder := reference()) and holder._path == path:
                dropped += [weakref.ref(held[1]) for held in [holder.held] if held]
                holder.held = None
        if any(reference() for reference in dropped):
            gc.collect()  # what is cached on a snapshot refers back to it
        return [snapshot for reference in dropped if (snapshot := reference())]

    @classmethod
    def disown(cls) -> None:
        """A forked child lacks DuckDB's threads, so it can neither use nor close its parent's snapshots."""
        for reference in cls._all.copy():
            if holder := reference():
                cls._inherited.append(holder.held)
                holder.held = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=Holder.disown)

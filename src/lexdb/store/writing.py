"""Change the database: take a lock, build a copy, and rename it over the file."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from lexdb.errors import DatabaseError
from lexdb.files import give_same_access
from lexdb.store import schema
from lexdb.store.snapshot import Holder, Snapshot, attach
from lexdb.store.sql import Connection, literal

# Small row groups let a lookup in a sorted table skip nearly all of it.
ROW_GROUP_SIZE = 16384
# That storage version opens in every DuckDB from 1.2 on. A draft needs no log: a crash discards it.
DRAFT_OPTIONS = f"STORAGE_VERSION 'v1.2.0', ROW_GROUP_SIZE {ROW_GROUP_SIZE}, RECOVERY_MODE no_wal_writes"
# A DuckDB file never shrinks, so one with more than this share of free blocks is copied afresh.
MAX_FREE_SHARE = 0.4

Report = Callable[[str], None]


class Unchanged(Exception):
    """Raise this inside `writing` to leave the file as it is."""


def scratch_folder(path: Path) -> Path:
    """Where a write keeps its files. It is emptied before and after each write."""
    return Path(f"{path}.writing")


@contextmanager
def writing(path: Path, report: Report = lambda _: None, threads: int | None = None) -> Iterator[Connection]:
    """A connection to a migrated copy of the database, which replaces it if the block ends well."""
    with _locked(path, report) as scratch, suppress(Unchanged):
        draft = scratch / "draft.duckdb"
        try:
            before = _copy(path, draft)
            with attach(draft, DRAFT_OPTIONS, threads) as connection:
                connection.execute(f"SET temp_directory = {literal(str(scratch / 'spill'))}")
                if schema.revision(connection) != schema.revisions()[-1]:
                    from lexdb.store.migrating import migrate

                    migrate(connection)
                yield connection
                draft = _finish(connection, draft)
            _replace(path, draft, before)
        except (duckdb.OperationalError, duckdb.FatalException, OSError) as error:
            advice = " Free some space there: a write needs room for a copy." if "space" in str(error) else ""
            raise DatabaseError(f"{path} is unchanged, because of this: {error}.{advice}") from error


@contextmanager
def _locked(path: Path, report: Report) -> Iterator[Path]:
    from filelock import FileLock, Timeout  # readers import this module too

    path.parent.mkdir(parents=True, exist_ok=True)
    lock, scratch = FileLock(f"{path}.lock"), scratch_folder(path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        report(f"Waiting for another write to {path.name}")
        lock.acquire()
    try:
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700)
        with suppress(OSError):  # a lock that root leaves behind would keep the owner out
            give_same_access(path, Path(lock.lock_file), stat.S_IWUSR)
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        lock.release()


def _log(path: Path) -> Path:
    return Path(f"{path}.wal")


def _version(path: Path) -> tuple[int, bool] | None:
    """What changes when another DuckDB client writes to the file. Fails while one has it open to write."""
    if not path.exists() or not path.stat().st_size:
        return None
    Snapshot(path).close()
    return path.stat().st_mtime_ns, _log(path).exists()


def _copy(path: Path, draft: Path) -> tuple[int, bool] | None:
    if _version(path) is None:
        _log(path).unlink(missing_ok=True)
        return None
    if _log(path).exists():  # left by a client that crashed, and it may hold the user's rows
        attach(path, "READ_WRITE").execute("CHECKPOINT").close()
    version = _version(path)
    shutil.copyfile(path, draft)
    return version


def _finish(connection: Connection, draft: Path) -> Path:
    """Put everything on disk, and give the file that holds it."""
    connection.execute("CHECKPOINT")
    [(free, total)] = connection.execute(
        "SELECT free_blocks, total_blocks FROM pragma_database_size() WHERE database_name = 'lexdb'"
    ).fetchall()
    if free <= total * MAX_FREE_SHARE:
        return draft
    compact = draft.with_stem("compact")
    try:
        connection.execute(f"ATTACH {literal(str(compact))} AS compact ({DRAFT_OPTIONS})")
        connection.execute("COPY FROM DATABASE lexdb TO compact; CHECKPOINT compact")
    except duckdb.Error:
        # DuckDB cannot copy all that users can make, such as a table whose foreign key refers to itself.
        return draft  # whose free blocks later writes use again
    return compact


def _replace(path: Path, draft: Path, before: tuple[int, bool] | None) -> None:
    if _version(path) != before:
        raise DatabaseError(f"Another program changed {path} meanwhile, and its changes are kept. Try again.")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if before:
        give_same_access(path, draft)
    in_use = Holder.let_go(path)
    with suppress(PermissionError):  # Windows refuses to rename over an open file
        draft.replace(path)
        return
    for snapshot in in_use:
        snapshot.close()
    try:
        draft.replace(path)
    except PermissionError as error:
        raise DatabaseError(
            f"Could not replace {path}, which is unchanged. Close the programs that have it open, "
            "such as lexdb serve or a DuckDB client, and try again."
        ) from error

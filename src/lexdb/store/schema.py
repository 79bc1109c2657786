"""Tell whether a file is ours, and which migration it has reached."""

from importlib.resources import files
from pathlib import Path

import duckdb

from lexdb.errors import DatabaseError
from lexdb.store.sql import Connection


def revisions() -> list[str]:
    """The migrations, oldest first. Each file is named after its revision, so Alembic is not needed."""
    paths = (files("lexdb.migrations") / "versions").iterdir()
    return sorted(path.name.partition("_")[0] for path in paths if path.name.endswith(".py"))


def revision(connection: Connection) -> str | None:
    try:
        row = connection.execute("SELECT version_num FROM meta.alembic_version").fetchone()
    except (duckdb.CatalogException, duckdb.BinderException):
        return None
    return row[0] if row else None


def check_ours(connection: Connection, path: Path) -> None:
    found = revision(connection)
    if found is None:
        raise DatabaseError(
            f"{path} is a DuckDB file, but not a lexdb database. Name another file with --db."
        )
    if found not in revisions():
        raise DatabaseError(f"{path} was written by a newer lexdb (schema {found}). Upgrade lexdb to use it.")

"""Tell whether a file is ours, and whether this lexdb would have built it the same way."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import duckdb

from lexdb.errors import LexdbError
from lexdb.store.sql import Connection, literal, sql, sql_names

VIEW_FOLDERS = ("views", "views/evidence")
ALIGNING_FOLDERS = ("derive/concepts", "derive/concepts/lexicon", "derive/concepts/merged")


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
        raise LexdbError(f"{path} is a DuckDB file, but not a lexdb database. Name another file with --db.")
    if found not in revisions():
        raise LexdbError(f"{path} was written by a newer lexdb (schema {found}). Upgrade lexdb to use it.")


@cache
def recipe(*folders: str) -> str:
    """A digest of the SQL in these folders of db/."""
    text = "".join(name + sql(name) for folder in folders for name in sql_names(folder))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def current_recipes() -> dict[str, str]:
    return {
        "aligned": recipe(*ALIGNING_FOLDERS),
        "analysed": recipe("derive/analysed"),
        "views": recipe(*VIEW_FOLDERS),
    }


def outdated(connection: Connection) -> set[str]:
    """Which of the `current_recipes` have changed since the file was written."""
    try:
        used = dict(connection.execute("SELECT name, recipe FROM meta.used_recipes").fetchall())
    except duckdb.CatalogException:
        used = {}
    return {name for name, current in current_recipes().items() if used.get(name) != current}


def record_recipes(connection: Connection) -> None:
    rows = ", ".join(f"({literal(name)}, {literal(current)})" for name, current in current_recipes().items())
    connection.execute(f"CREATE OR REPLACE TABLE meta.used_recipes AS FROM (VALUES {rows}) t(name, recipe)")


def is_current(connection: Connection) -> bool:
    return revision(connection) == revisions()[-1] and not outdated(connection)

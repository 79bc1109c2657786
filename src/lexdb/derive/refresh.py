"""Bring the tagger's derived tables up to date."""

from collections.abc import Callable

import duckdb

from lexdb.derive import encoded, fusion, papers
from lexdb.derive.stage import Stage
from lexdb.store.built import Built, schema
from lexdb.store.sql import Connection, sql

# A stage may read the stages before it.
STAGES = (*fusion.STAGES, *encoded.STAGES, *papers.STAGES)


def refresh(connection: Connection, report: Callable[[str], None] = lambda _: None) -> None:
    """Rebuild what is out of date. `report` is told of each piece of work as it starts."""
    connection.execute("CREATE SCHEMA IF NOT EXISTS derived")
    connection.execute(sql("derive/builds"))
    for stage in STAGES:
        _refresh(connection, stage, report)
    connection.execute("CREATE OR REPLACE TABLE derived.recipe AS SELECT ? AS recipe", [_recipe(connection)])


def is_current(cursor: Connection) -> bool:
    """Whether this version of lexdb would derive the same tables."""
    try:
        return cursor.execute("FROM derived.recipe").fetchall() == [(_recipe(cursor),)]
    except duckdb.CatalogException:
        return False


def _recipe(cursor: Connection) -> str:
    return _hashing(cursor) + "".join(stage.recipe for stage in STAGES)


def _hashing(cursor: Connection) -> str:
    """Derived tables hold values of DuckDB's `hash`, which a new DuckDB may compute otherwise."""
    return str(cursor.execute("SELECT hash('word', 'a longer word than most')").fetchall()[0][0])


def _refresh(connection: Connection, stage: Stage, report: Callable[[str], None]) -> None:
    inputs = connection.execute(sql(f"derive/{stage.name}/inputs")).fetchall()
    recipe = f"{stage.recipe}:{_hashing(connection)}"
    wanted = {(lang, f"{recipe}:{fingerprint}") for lang, fingerprint in inputs}
    rows = connection.execute("SELECT lang, fingerprint FROM derived.builds WHERE stage = ?", [stage.name])
    present = set(rows.fetchall())
    for lang, _ in present - wanted:
        connection.execute(f"DROP SCHEMA {schema(stage.name, lang)} CASCADE")
        connection.execute("DELETE FROM derived.builds WHERE stage = ? AND lang = ?", [stage.name, lang])
    for lang, fingerprint in sorted(wanted - present):
        report(f"Preparing {stage.name} ({lang})")
        connection.execute(f"CREATE SCHEMA {schema(stage.name, lang)}")
        connection.execute("INSERT INTO derived.builds VALUES (?, ?, ?)", [stage.name, lang, fingerprint])
        # A cursor of its own takes the stage's temporary tables and settings away with it.
        with connection.cursor() as cursor:
            cursor.execute("USE lexdb").execute("SET VARIABLE lang = ?", [lang])
            Built(cursor).use(cursor, lang, first=stage.name)
            stage.build(cursor, lang)

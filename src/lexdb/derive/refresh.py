"""Bring the tagger's derived tables up to date."""

from collections.abc import Callable

from lexdb.derive import fusion, papers
from lexdb.derive.stage import Stage
from lexdb.store.sql import Connection, identifier, literal, sql

# A stage may read the stages before it.
STAGES = (*fusion.STAGES, *papers.STAGES)


def refresh(connection: Connection, report: Callable[[str], None] = lambda _: None) -> None:
    """Rebuild what is out of date. `report` is told of each piece of work as it starts."""
    connection.execute("CREATE SCHEMA IF NOT EXISTS derived")
    connection.execute(sql("derive/builds"))
    for stage in STAGES:
        _refresh(connection, stage, report)
    connection.execute("CREATE OR REPLACE TABLE derived.recipe AS SELECT ? AS recipe", [_recipe()])


def is_current(cursor: Connection) -> bool:
    """Whether this version of lexdb would derive the same tables."""
    return cursor.execute("FROM derived.recipe").fetchone() == (_recipe(),)


def built(cursor: Connection) -> set[tuple[str, str]]:
    """The (stage, language) pairs that the database holds."""
    return set(cursor.execute("SELECT stage, lang FROM derived.builds").fetchall())


def use_stages(cursor: Connection, schemas: list[str]) -> None:
    """Let SQL name the tables of these schemas without saying which language's they are."""
    cursor.execute(f"SET search_path = {literal(','.join(map(identifier, [*schemas, 'main'])))}")


def _recipe() -> str:
    return "".join(stage.recipe for stage in STAGES)


def _refresh(connection: Connection, stage: Stage, report: Callable[[str], None]) -> None:
    inputs = connection.execute(sql(f"derive/{stage.name}/inputs")).fetchall()
    wanted = {(lang, f"{stage.recipe}:{fingerprint}") for lang, fingerprint in inputs}
    rows = connection.execute("SELECT lang, fingerprint FROM derived.builds WHERE stage = ?", [stage.name])
    present = set(rows.fetchall())
    for lang, _ in present - wanted:
        connection.execute(f"DROP SCHEMA {identifier(f'{stage.name}_{lang}')} CASCADE")
        connection.execute("DELETE FROM derived.builds WHERE stage = ? AND lang = ?", [stage.name, lang])
    for lang, fingerprint in sorted(wanted - present):
        report(f"Preparing {stage.name} ({lang})")
        schema = f"{stage.name}_{lang}"
        connection.execute(f"CREATE SCHEMA {identifier(schema)}")
        earlier = [f"{name}_{lang}" for name, built_lang in sorted(built(connection)) if built_lang == lang]
        # A cursor of its own takes the stage's temporary tables and settings away with it.
        with connection.cursor() as cursor:
            cursor.execute(f"USE {identifier(_catalog(connection))}")
            cursor.execute("SET VARIABLE lang = ?", [lang])
            use_stages(cursor, [schema, *earlier])
            stage.build(cursor, lang)
        connection.execute("INSERT INTO derived.builds VALUES (?, ?, ?)", [stage.name, lang, fingerprint])


def _catalog(connection: Connection) -> str:
    return str(connection.execute("SELECT current_database()").fetchall()[0][0])

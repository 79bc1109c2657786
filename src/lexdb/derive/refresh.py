"""The one judge of what is stale: a part of a stage is rebuilt when its recipe or its inputs change."""

from collections.abc import Sequence

import duckdb

from lexdb.derive.stage import ALL_LANGUAGES, Build, Stage
from lexdb.store.schema import revisions
from lexdb.store.sql import Connection, sql
from lexdb.store.writing import Report

MAX_PARTS_AT_ONCE = 4  # each holds a vocabulary, and Python runs only one at a time


def refresh(connection: Connection, stage: Stage, report: Report = lambda _: None) -> None:
    """Rebuild the stage's stale parts. `report` is told of each as it starts, and why."""
    for part, step in _clear_stale(connection, stage):
        report(step)
        _record(connection, stage, part)
        stage.build(connection, part, report)


def refresh_together(connection: Connection, stages: Sequence[Stage], report: Report) -> None:
    """`refresh`, for stages that do not read each other. While one part is in Python, another is in SQL."""
    from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

    def build(stage: Stage, part: Build, cursor: Connection) -> None:
        with cursor:
            stage.build(cursor.execute("USE lexdb"), part, report)

    stale = [(stage, *each) for stage in stages for each in _clear_stale(connection, stage)]
    [(threads,)] = connection.execute("SELECT current_setting('threads')").fetchall()
    at_once = min(threads, MAX_PARTS_AT_ONCE)
    running: set[Future[None]] = set()
    with ThreadPoolExecutor(at_once) as pool:
        for stage, part, step in stale:
            if len(running) == at_once:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
            report(step)
            running.add(pool.submit(build, stage, part, connection.cursor()))
        for future in running:
            future.result()
    # Only now, since a part may read any that is recorded.
    for stage, part, _ in stale:
        _record(connection, stage, part)


def finish(connection: Connection, stages: Sequence[Stage]) -> None:
    """Drop what only another lexdb's stages made, and record that the file is up to date."""
    built = {name for (name,) in connection.execute("SELECT stage FROM derived.builds").fetchall()}
    for name in built - {stage.name for stage in stages}:
        _drop(connection, Stage(name), _builds(connection, name))
    recipe = _recipe(connection, stages)
    connection.execute("CREATE OR REPLACE TABLE derived.recipe AS SELECT ? AS recipe", [recipe])


def is_finished(cursor: Connection, stages: Sequence[Stage]) -> bool:
    """Whether this version of lexdb would derive the same tables."""
    try:
        return cursor.execute("FROM derived.recipe").fetchall() == [(_recipe(cursor, stages),)]
    except duckdb.CatalogException:
        return False


def _clear_stale(connection: Connection, stage: Stage) -> list[tuple[Build, str]]:
    """Drop the stale parts. Give those to build, each with the step to report."""
    connection.execute(sql("derive/builds"))
    recipe = _recipe(connection, [stage])
    wanted = {part._replace(fingerprint=f"{recipe}:{part.fingerprint}") for part in stage.inputs(connection)}
    present = _builds(connection, stage.name)
    _drop(connection, stage, present - wanted)
    before = {(part.lang, part.source): part.fingerprint for part in present}

    def step(part: Build) -> str:
        what = part.source or part.lang
        name = f"Preparing {stage.name}" + (f" ({what})" if what != ALL_LANGUAGES else "")
        if not (earlier := before.get((part.lang, part.source))):
            return name
        return name + (
            ", since its sources changed" if earlier.startswith(recipe) else " for this version of lexdb"
        )

    return [(part, step(part)) for part in sorted(wanted - present, key=str)]


def _record(connection: Connection, stage: Stage, part: Build) -> None:
    connection.execute("INSERT INTO derived.builds VALUES (?, ?, ?, ?)", [stage.name, *part])


def _recipe(cursor: Connection, stages: Sequence[Stage]) -> str:
    # Derived tables hold values of DuckDB's `hash`, which a new DuckDB may compute otherwise.
    [(hashing,)] = cursor.execute("SELECT hash('word', 'a longer word than most')").fetchall()
    return f"{revisions()[-1]}:{hashing}:{''.join(stage.recipe for stage in stages)}"


def _builds(connection: Connection, stage: str) -> set[Build]:
    rows = connection.execute("SELECT * EXCLUDE (stage) FROM derived.builds WHERE stage = ?", [stage])
    return {Build(*row) for row in rows.fetchall()}


def _drop(connection: Connection, stage: Stage, parts: set[Build]) -> None:
    for part in parts:
        stage.drop(connection, part)
        query = "DELETE FROM derived.builds WHERE (stage, lang, of_source) IS NOT DISTINCT FROM (?, ?, ?)"
        connection.execute(query, [stage.name, part.lang, part.source])

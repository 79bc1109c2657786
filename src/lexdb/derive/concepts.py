"""Resolve each wordnet's own ids to concepts, into the schema `aligned` that the views read.

Only lexicons whose inputs changed are redone: their ids are resolved (`resolve/`), their faults are found
(`check/`), and their rows are written (`lexicon/`). Then only the concepts that they touch are (`merged/`).
The result is that of a fresh start, so the order of ingests does not matter.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from lexdb.derive.refresh import refresh
from lexdb.derive.stage import Build, WholeStage, sql_under
from lexdb.errors import InputError
from lexdb.store.catalogue import LEXICON_TABLES
from lexdb.store.pwn30 import pwn30_names
from lexdb.store.relations import relation_types
from lexdb.store.sql import Connection, sql, sql_names
from lexdb.store.writing import ROW_GROUP_SIZE, Report

FOLDER = "derive/concepts"
TABLES = (*LEXICON_TABLES, "pronunciations", "external_synsets", "hypernyms", "problems", "lexicons")
ANCESTORS = f"{FOLDER}/merged/5_ancestors"
USUAL_DEPTH = 24
MAX_HYPERNYM_DEPTH = 200
MAX_ANCESTOR_PAIRS = 10_000_000


class _Tables(WholeStage):
    """Empty. `align` fills them, since it is far quicker at many lexicons together than at each alone."""

    def code(self) -> Iterator[str]:
        return sql_under(FOLDER)

    def build(self, connection: Connection, part: Build, report: Report) -> None:
        connection.execute("DROP SCHEMA IF EXISTS aligned CASCADE")
        connection.execute(sql(f"{FOLDER}/tables"))
        connection.execute(sql(f"{FOLDER}/pwn30"), {"names": " ".join(pwn30_names())})
        connection.execute(
            sql(f"{FOLDER}/relation_types"), {"rows": json.dumps([*relation_types().values()])}
        )


ALIGNED = _Tables("aligned", files=["derive/concepts.py", "store/relations.py"])


def create_tables(connection: Connection) -> None:
    refresh(connection, ALIGNED)


def align(connection: Connection) -> None:
    create_tables(connection)
    with _working(connection) as cursor:
        if cursor.execute("FROM changed").fetchall():
            cursor.execute(f"CREATE TABLE touched AS\n{sql(f'{FOLDER}/touched')}")
            for table in TABLES:
                cursor.execute(f"DELETE FROM aligned.{table} WHERE lexicon IN (SELECT lexicon FROM changed)")
            _run(cursor, *_resolving_and_checking(), *sql_names(f"{FOLDER}/lexicon"))
            cursor.execute(f"INSERT INTO touched\n{sql(f'{FOLDER}/touched')}")
            _run(cursor, *sql_names(f"{FOLDER}/merged"))


def check_only(connection: Connection, lexicons: list[str]) -> None:
    """Do only what finds the problems of these lexicons, in a database that will be thrown away."""
    with _working(connection) as cursor:
        cursor.execute("DELETE FROM changed WHERE lexicon NOT IN ?", [lexicons])
        _run(cursor, *_resolving_and_checking())
        # Only a concept that has another below it can be in a cycle.
        cursor.execute(
            "CREATE TABLE moved AS SELECT target FROM aligned.hypernyms SEMI JOIN changed USING (lexicon)"
        )
        _run(cursor, ANCESTORS, f"{FOLDER}/merged/6_against_english")


@contextmanager
def _working(connection: Connection) -> Iterator[Connection]:
    """A cursor whose new tables are dropped at the end. It starts with `scope` and `changed`.

    Threads share a table by row groups, and a temporary table's are so large that most wordnets fit in one.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"ATTACH ':memory:' AS working (ROW_GROUP_SIZE {ROW_GROUP_SIZE})")
        cursor.execute("SET search_path = 'working.main,lexdb.stored,lexdb.aligned'")
        cursor.execute(sql(f"{FOLDER}/scope"))
        cursor.execute(sql(f"{FOLDER}/changed"), {"recipe": ALIGNED.recipe})
        yield cursor
    connection.execute("DETACH working")


def _resolving_and_checking() -> list[str]:
    return [*sql_names(f"{FOLDER}/resolve"), *sql_names(f"{FOLDER}/check")]


def _run(connection: Connection, *names: str) -> None:
    for name in names:
        if name == ANCESTORS:
            _find_ancestors(connection)
        else:
            connection.execute(sql(name))


def _find_ancestors(connection: Connection) -> None:
    """Each level costs more than the last, so where a hierarchy is very deep, a sample goes first."""

    def walk(max_depth: int, sample: bool | None = None) -> bool:
        connection.execute(f"SET VARIABLE max_depth = {max_depth}")
        connection.execute(f"SET VARIABLE max_pairs = {MAX_ANCESTOR_PAIRS}")
        connection.execute("SET VARIABLE sample = ?::BOOLEAN", [sample])
        try:
            connection.execute(sql(ANCESTORS))
        except duckdb.InvalidInputException as error:
            if "over the limit" not in str(error):
                raise
            return False
        return True

    if not (walk(USUAL_DEPTH) or all(walk(MAX_HYPERNYM_DEPTH, sample) for sample in (True, False))):
        raise InputError(
            f"The hypernyms go over {MAX_HYPERNYM_DEPTH} levels deep, or give over "
            f"{MAX_ANCESTOR_PAIRS:,} pairs of concept and ancestor. "
            "Check that no hyponym is marked as a hypernym."
        )

"""Resolve each wordnet's own ids to concepts, into the schema `aligned` that the views read.

Only lexicons whose inputs changed are redone (`lexicon/`), and then only the concepts that they touch
(`merged/`). The result is that of a fresh start, so the order of ingests does not matter.
"""

from collections.abc import Iterator

import duckdb

from lexdb.derive.refresh import refresh
from lexdb.derive.stage import Build, WholeStage, sql_under
from lexdb.errors import InputError
from lexdb.store.catalogue import LEXICON_TABLES
from lexdb.store.pwn30 import pwn30_names
from lexdb.store.sql import Connection, sql, sql_names
from lexdb.store.writing import Report

FOLDER = "derive/concepts"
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


ALIGNED = _Tables("aligned", files=["derive/concepts.py"])


def align(connection: Connection) -> None:
    refresh(connection, ALIGNED)
    connection.execute(sql(f"{FOLDER}/scope"))
    connection.execute(sql(f"{FOLDER}/changed"), {"recipe": ALIGNED.recipe})
    if connection.execute("FROM changed").fetchall():
        _redo_changed(connection)
    for (name,) in connection.execute("SELECT table_name FROM duckdb_tables() WHERE temporary").fetchall():
        connection.execute(f"DROP TABLE temp.{name}")


def _redo_changed(connection: Connection) -> None:
    connection.execute(f"CREATE TEMP TABLE touched AS\n{sql(f'{FOLDER}/touched')}")
    for table in (*LEXICON_TABLES, "hypernyms", "problems", "lexicons"):
        connection.execute(f"DELETE FROM aligned.{table} WHERE lexicon IN (SELECT lexicon FROM changed)")
    _run(connection, "lexicon")
    connection.execute(f"INSERT INTO touched\n{sql(f'{FOLDER}/touched')}")
    connection.execute(f"SET VARIABLE max_depth = {MAX_HYPERNYM_DEPTH}")
    connection.execute(f"SET VARIABLE max_pairs = {MAX_ANCESTOR_PAIRS}")
    try:
        _run(connection, "merged")
    except duckdb.InvalidInputException as error:
        raise InputError(
            f"The hypernyms go over {MAX_HYPERNYM_DEPTH} levels deep, or give over {MAX_ANCESTOR_PAIRS:,} "
            "pairs of concept and ancestor. Check that no hyponym is marked as a hypernym."
        ) from error


def _run(connection: Connection, folder: str) -> None:
    for name in sql_names(f"{FOLDER}/{folder}"):
        connection.execute(sql(name))

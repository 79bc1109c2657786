"""Resolve each wordnet's own ids to concepts, into the schema `aligned` that the views read.

Only lexicons whose inputs changed are redone (`lexicon/`), and then only the concepts that they touch
(`merged/`). The result is that of a fresh start, so the order of ingests does not matter.
"""

import duckdb

from lexdb.errors import LexdbError
from lexdb.store.pwn30 import pwn30_names
from lexdb.store.schema import current_recipes, outdated
from lexdb.store.sql import Connection, sql, sql_names

FOLDER = "derive/concepts"
LEXICON_TABLES = ("synsets", "senses", "forms", "glosses", "examples", "relations", "sense_relations")
MAX_HYPERNYM_DEPTH = 200
MAX_ANCESTOR_PAIRS = 10_000_000


def align(connection: Connection) -> None:
    if "aligned" in outdated(connection):
        connection.execute("DROP SCHEMA IF EXISTS aligned CASCADE")
        connection.execute(sql(f"{FOLDER}/tables"))
        connection.execute(sql(f"{FOLDER}/pwn30"), {"names": " ".join(pwn30_names())})
    connection.execute(sql(f"{FOLDER}/scope"))
    connection.execute(sql(f"{FOLDER}/changed"), {"recipe": current_recipes()["aligned"]})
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
        raise LexdbError(
            f"The hypernyms go over {MAX_HYPERNYM_DEPTH} levels deep, or give over {MAX_ANCESTOR_PAIRS:,} "
            "pairs of concept and ancestor. Check that no hyponym is marked as a hypernym."
        ) from error


def _run(connection: Connection, folder: str) -> None:
    for name in sql_names(f"{FOLDER}/{folder}"):
        connection.execute(sql(name))

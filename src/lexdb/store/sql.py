"""The SQL files in db/."""

import re
from functools import cache
from importlib.resources import files

import duckdb

type Connection = duckdb.DuckDBPyConnection

_parsed: dict[str, duckdb.Statement] = {}


@cache
def sql(name: str) -> str:
    """The statement in `db/<name>.sql`."""
    return (files("lexdb.db") / f"{name}.sql").read_text(encoding="utf-8")


def execute(cursor: Connection, statement: str, parameters: object = None) -> Connection:
    """`cursor.execute`, for a statement that runs so often that it pays to parse it only once."""
    if statement not in _parsed:
        [_parsed[statement]] = cursor.extract_statements(statement)
    return cursor.execute(_parsed[statement], parameters)


@cache
def sql_names(folder: str) -> list[str]:
    """The names of a folder's statements, in the order of their file names."""
    paths = (files("lexdb.db") / folder).iterdir()
    return sorted(f"{folder}/{path.name[:-4]}" for path in paths if path.name.endswith(".sql"))


def without_comments(statement: str) -> str:
    return " ".join(re.sub(r"-- .*", "", statement).split())


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Quote text for the statements that take no parameters, such as ATTACH and SET."""
    return "'" + text.replace("'", "''") + "'"

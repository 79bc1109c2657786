"""Create the public views from db/views/.

A view's file is named after it and holds its SELECT. The opening comment describes the view, and
a comment at the end of a line describes the column that the line names last.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from lexdb.derive.stage import Build, WholeStage
from lexdb.store.sql import Connection, identifier, literal, sql, sql_names
from lexdb.store.writing import Report

COLUMN_COMMENT = re.compile(r'(\w+)"?,? +-- (.+)$', re.MULTILINE)


class _Views(WholeStage):
    def code(self) -> Iterator[str]:
        """Here comments count, since users read them."""
        return (name + sql(name) for name in _names())

    def build(self, connection: Connection, part: Build, report: Report) -> None:
        _create_views(connection)


VIEWS = _Views("views", files=["derive/views.py"])


def _names() -> list[str]:
    return [*sql_names("views"), *sql_names("views/evidence")]


def _create_views(connection: Connection) -> None:
    users = {name.lower() for (name,) in connection.execute(sql("derive/users_names")).fetchall()}
    for name in (name for name in _names() if name.rpartition("/")[2] not in users):
        view, query = identifier(name.rpartition("/")[2]), sql(name)
        opening = takewhile(lambda line: line.startswith("--"), query.splitlines())
        description = " ".join(line.removeprefix("--").strip() for line in opening)
        connection.execute(f"CREATE OR REPLACE VIEW {view} AS\n{query}")
        connection.execute(f"COMMENT ON VIEW {view} IS {literal(description)}")
        for column, comment in COLUMN_COMMENT.findall(query):
            connection.execute(f"COMMENT ON COLUMN {view}.{identifier(column)} IS {literal(comment)}")

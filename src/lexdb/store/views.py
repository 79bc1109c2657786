"""Create the public views from db/views/.

A view's file is named after it and holds its SELECT. The opening comment describes the view, and
a comment at the end of a line describes the column that the line names last.
"""

import re
from itertools import takewhile

from lexdb.store.schema import VIEW_FOLDERS
from lexdb.store.sql import Connection, identifier, literal, sql, sql_names

COLUMN_COMMENT = re.compile(r'(\w+)"?,? +-- (.+)$', re.MULTILINE)


def create_views(connection: Connection) -> None:
    for name in (name for folder in VIEW_FOLDERS for name in sql_names(folder)):
        view, query = identifier(name.rpartition("/")[2]), sql(name)
        opening = takewhile(lambda line: line.startswith("--"), query.splitlines())
        description = " ".join(line.removeprefix("--").strip() for line in opening)
        connection.execute(f"CREATE OR REPLACE VIEW {view} AS\n{query}")
        connection.execute(f"COMMENT ON VIEW {view} IS {literal(description)}")
        for column, comment in COLUMN_COMMENT.findall(query):
            connection.execute(f"COMMENT ON COLUMN {view}.{identifier(column)} IS {literal(comment)}")

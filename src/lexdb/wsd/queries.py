"""The statements of db/evidence/, run one by one or, for a few tokens, as one."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.store.sql import literal, sql
from lexdb.store.statements import Statement, Workspace, statement

Columns = dict[str, NDArray[Any]]
_WHOLE_NUMBERS = {"token", "slot", "choice", "term", "profile", "wide"}
# For a few tokens, sifting the profiles by term costs more than it saves.
_FOR_FEW = {"profiles_in_use": "(SELECT *, ~0::UBIGINT AS term_blocks FROM {profiles})"}


class Query(NamedTuple):
    """A statement of db/evidence/, for one language."""

    columns: tuple[str, ...]
    scoring: Statement  # gives those columns
    explaining: Statement  # and `words`, if it has such a column
    for_few: Statement  # `scoring`, for a few tokens


@cache
def query(name: str, lang: str, columns: tuple[str, ...], **bound: str) -> Query:
    template, bound = sql(f"evidence/{name}"), bound | {"lang_tag": literal(lang)}
    explained = (*columns, "words") if " AS words" in template else columns
    statements = (
        statement(f"SELECT {', '.join(wanted)} FROM (\n{template}\n)", lang, **bound, **more)
        for wanted, more in ((columns, {}), (explained, {}), (columns, _FOR_FEW))
    )
    return Query(columns, *statements)


def run_together(workspace: Workspace, queries: tuple[Query, ...]) -> dict[Query, Columns]:
    """One statement is quicker to plan than a dozen, but slower to run."""
    part, *columns = workspace.run(_as_one(queries)).fetchnumpy().values()
    values = np.stack([np.ma.filled(column, 0) for column in columns])
    return {
        each: {
            name: column.astype(np.int64) if name in _WHOLE_NUMBERS else column
            for name, column in zip(each.columns, values[:, part == number], strict=False)
        }
        for number, each in enumerate(queries)
    }


@cache
def _as_one(queries: tuple[Query, ...]) -> Statement:
    """The rows of all, each after its query's number and filled up with zeros to the widest."""
    tables = dict(table for each in queries for table in each.for_few.tables)
    named = ",\n".join(f"{table} AS MATERIALIZED (\n{text}\n)" for table, text in tables.items())
    width = max(len(each.columns) for each in queries)
    parts = (
        f"SELECT {number}, *{', 0' * (width - len(each.columns))} FROM (\n{each.for_few.text}\n)"
        for number, each in enumerate(queries)
    )
    return Statement(f"WITH {named}\n" + "\nUNION ALL\n".join(parts), (), frozenset())

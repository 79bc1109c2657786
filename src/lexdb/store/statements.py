"""The engine's SQL, in which a statement names each table that it reads, in braces.

    {near}                   the result of db/tag/near.sql, which is computed once for a batch
    {ambiguous:inline}       the same as a subquery, for what costs less to compute again than to store
    {glosses.terms}          a table that the stage `glosses` derived, in the statement's language
    {words@en.word_senses}   the same in a stated language

A caller may bind a name to other SQL, such as `near="{domain_near}"`. So what a statement reads never
depends on what ran before it, and the stages that it needs are known before it runs.
"""

import re
from dataclasses import dataclass
from functools import cache
from zlib import crc32

from lexdb.store.built import schema
from lexdb.store.sql import Connection, execute, sql, without_comments

_INPUT = re.compile(r"\{(?P<name>\w+)(?:@(?P<lang>\w+))?(?:\.(?P<table>\w+))?(?P<inline>:inline)?\}")


@dataclass(frozen=True)
class Statement:
    text: str
    tables: tuple[tuple[str, str], ...]  # the name and query of each temporary table that it needs, in order
    stages: frozenset[tuple[str, str]]  # the stages that it reads, each with its language


@cache
def statement(template: str, lang: str, **bound: str) -> Statement:
    tables: dict[str, str] = {}
    stages = set()

    def resolve(found: re.Match[str]) -> str:
        name = found["name"]
        if found["table"]:
            stages.add(stage := (name, found["lang"] or lang))
            return f"{schema(*stage)}.{found['table']}"
        part = statement(bound[name] if name in bound else sql(f"tag/{name}"), lang, **bound)
        tables.update(part.tables)
        stages.update(part.stages)
        if name in bound:
            return part.text
        if found["inline"]:
            return f"(\n{part.text}\n)"
        table = f"{name}_{crc32(without_comments(part.text).encode()):x}"  # one for each language and binding
        tables[table] = part.text
        return table

    return Statement(_INPUT.sub(resolve, template), tuple(tables.items()), frozenset(stages))


class Workspace:
    """A cursor, and the temporary tables that it has made for one batch."""

    def __init__(self, cursor: Connection) -> None:
        self.cursor = cursor
        self._made: set[str] = set()

    def run(self, statement: Statement, parameters: object = None) -> Connection:
        for table, query in statement.tables:
            if table not in self._made:
                execute(self.cursor, f"CREATE TEMP TABLE {table} AS\n{query}")
                self._made.add(table)
        return execute(self.cursor, statement.text, parameters)

"""What a wordnet that is being read can ask of the sources that are loaded already."""

from collections.abc import Callable, Collection

import pyarrow as pa

from lexdb.store.names import concepts_named
from lexdb.store.sql import Connection, sql


class Loaded:
    def __init__(self, connection: Connection, align: Callable[[], None] = lambda: None) -> None:
        """`align` brings the concepts up to date with what this ingest has loaded so far."""
        self._connection, self._align = connection, align

    def connection(self) -> Connection:
        self._align()
        return self._connection

    def concepts(self, names: list[str]) -> dict[str, int]:
        """The concept of each that is a sense's name."""
        self._align()
        return {name: found[0] for name, found in concepts_named(self._connection, names).items()}

    def parts_of_speech(self, concepts: list[int]) -> dict[int, str]:
        self._align()
        query = "SELECT concept, pos FROM aligned.concepts WHERE concept IN (SELECT unnest(?))"
        return dict(self._connection.execute(query, [concepts]).fetchall())

    def best_map(self, offsets: Collection[str]) -> tuple[str | None, dict[str, int]]:
        """The ILI map that has the most of these offsets, and their ILIs in it."""
        self._connection.register("offsets", pa.table({"synset": list(offsets)}))
        rows = self._connection.execute(sql("ingest/best_map")).fetchall()
        self._connection.unregister("offsets")
        return rows[0][0] if rows else None, {offset: ili for _, offset, ili in rows}

    def wordnets(self) -> list[tuple[str, str, str]]:
        """The id, language and origin of each."""
        query = "SELECT source, lang, origin FROM stored.sources WHERE kind = 'wordnet'"
        return self._connection.execute(query).fetchall()

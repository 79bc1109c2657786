"""Answers from memory, which SQL fills as they are asked for."""

import threading
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection

if TYPE_CHECKING:
    import pyarrow as pa
    from numpy.typing import NDArray

    from lexdb.store.indexed import Indexed

Row = tuple[Any, ...]

# A query for a few keys takes about a twentieth of the time of reading all of a statement's rows.
QUERIES_BEFORE_READING_ALL = 4
# Python objects take ten times the memory of Arrow's rows, so only so many answers are kept ready.
READY_ANSWERS = 1 << 16
_IS_ASKED = "{is_asked}"


class Reader:
    """A cursor that threads can share. It does not hold its snapshot, so the snapshot can cache it."""

    def __init__(self, cursor: Connection) -> None:
        self._cursor, self._lock = cursor, threading.Lock()

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Reader":
        return snapshot.cached("reader", lambda: cls(snapshot.cursor()))

    def rows(self, statement: str, **parameters: object) -> list[Row]:
        with self._lock:
            return self._cursor.execute(statement, parameters).fetchall()

    def arrays(self, statement: str, **parameters: object) -> "list[NDArray[Any]]":
        with self._lock:
            columns: dict[str, Any] = self._cursor.execute(statement, parameters).fetchnumpy()
        return list(columns.values())

    def table(self, statement: str, **parameters: object) -> "pa.Table":
        with self._lock:
            return self._cursor.sql(statement, params=parameters).to_arrow_table()


class Shelf[K: (int, str), V](dict[K, V]):
    """What `make` makes of a statement's rows for each key, which is their first column.

    The first few questions are queries, so that one lookup costs little. Then all the rows are read into
    arrays. `make` gets a key's rows in any order, without that column; a key may have none.
    The statement says where keys choose its rows, as in `WHERE concept {is_asked}`.
    """

    def __init__(
        self, reader: Reader, statement: str, make: Callable[[list[Row]], V], **parameters: object
    ) -> None:
        self._reader, self._statement, self._make, self._parameters = reader, statement, make, parameters
        self._queries = 0

    def __missing__(self, key: K) -> V:
        if self._queries < QUERIES_BEFORE_READING_ALL:
            return self.many([key])[key]
        if len(self) > READY_ANSWERS:
            self.clear()
        self[key] = made = self._make(self._all.rows(key))
        return made

    def many(self, keys: Iterable[K]) -> dict[K, V]:
        """The answers for these keys, at the cost of one question."""
        answers: dict[K, Any] = {key: self.get(key, self) for key in keys}
        rows: dict[K, list[Row]] = {key: [] for key, answer in answers.items() if answer is self}
        if rows:
            for row in self._rows(list(rows)):
                rows[row[0]].append(row[1:])
            made = {key: self._make(its_rows) for key, its_rows in rows.items()}
            answers |= made
            if len(self) + len(made) > READY_ANSWERS:
                self.clear()
            if len(made) <= READY_ANSWERS:
                self.update(made)
        return answers

    def _rows(self, keys: list[K]) -> Iterable[Row]:
        if self._queries >= QUERIES_BEFORE_READING_ALL:
            return self._all.rows_of_many(keys)
        self._queries += 1
        # DuckDB parses JSON many times as fast as it converts a Python list.
        asked = f"""from_json($asked, '["{"VARCHAR" if isinstance(keys[0], str) else "BIGINT"}"]')"""
        query = self._statement.replace(_IS_ASKED, f"IN (SELECT unnest({asked}))")
        return self._reader.rows(query, asked=orjson.dumps(keys).decode(), **self._parameters)

    @cached_property
    def _all(self) -> "Indexed":
        from lexdb.store.indexed import Indexed  # NumPy and Arrow take longer to import than a lookup takes

        return Indexed(self._reader.table(for_all_keys(self._statement), **self._parameters))


def for_all_keys(statement: str) -> str:
    return statement.replace(_IS_ASKED, "IS NOT NULL")

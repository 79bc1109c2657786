"""An Arrow table whose rows are found by their first column."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.runs import Numbers, runs

Key = int | str
_FEW_ROWS = 32  # up to here, reading cell by cell is quicker than reading by column


class Indexed:
    """The index is the sorted hashes of the keys, which takes a fraction of a dict's time and memory."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table.combine_chunks()
        self._columns = [column.chunk(0) if len(table) else column for column in self.table.columns]
        keys = self._columns[0]
        are_own_hashes = keys.type == pa.int64() and len(keys)
        hashes = np.from_dlpack(keys) if are_own_hashes else _hashes(keys.to_pylist())
        self._order = hashes.argsort()
        self._hashes = hashes[self._order]
        # Python reads one number from these several times as fast as from an array.
        self._row_at, self._hash_at = self._order.data, self._hashes.data

    def rows(self, key: Key) -> list[tuple[Any, ...]]:
        """A key's rows, without the key."""
        wanted, hashes = hash(key), self._hash_at
        start = end = bisect_left(hashes, wanted)
        while end < len(hashes) and hashes[end] == wanted:
            end += 1
        if end - start > _FEW_ROWS:
            return [row[1:] for row in self._read(self._order[start:end])]
        columns = self._columns[1:]
        return [tuple([column[row].as_py() for column in columns]) for row in self._row_at[start:end]]

    def rows_of_many(self, keys: Sequence[Key]) -> Iterable[tuple[Any, ...]]:
        if len(keys) <= _FEW_ROWS // 4:
            return [(key, *row) for key in keys for row in self.rows(key)]
        return self._read(self.find(keys)[1])

    def find(self, keys: Sequence[Key]) -> tuple[Numbers, Numbers]:
        """For each row of these keys, which of them it has, and its number in the table."""
        hashes = _hashes(keys)
        order = hashes.argsort()  # searching in order is five times as fast
        starts, ends = np.empty((2, len(keys)), np.int64)
        starts[order], ends[order] = (self._hashes.searchsorted(hashes[order], side) for side in _SIDES)
        which, places = runs(starts, ends - starts)
        return which, self._order[places]

    def _read(self, rows: Numbers) -> Iterable[tuple[Any, ...]]:
        # `pa.array` would first import pandas, which takes a tenth of a second.
        found = self.table.take(pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows)]))
        return zip(*(column.to_pylist() for column in found.columns), strict=True)


_SIDES: Any = ("left", "right")


def _hashes(keys: Sequence[Key]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, keys), np.int64, len(keys))

"""Rows of results: for reading, for notebooks, and for other libraries."""

from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import IO, TYPE_CHECKING, Any

import pyarrow as pa

from lexdb.explore.formats import (
    BATCH_ROWS,
    aligned,
    is_number,
    rows_of,
    shown,
    with_unique_names,
    write_rows,
)

if TYPE_CHECKING:
    import pandas

_ROWS_SHOWN = 40


class Table:
    """A result. Iterating over it gives a dict per row, and `table["name"]` gives a column as a list."""

    def __init__(self, arrow: pa.Table, truncated: bool = False) -> None:
        arrow = with_unique_names(arrow)
        self._arrow = pa.table([*map(_with_plain_integers, arrow.columns)], arrow.column_names)
        self.truncated = truncated  # whether a limit left rows out

    @property
    def columns(self) -> list[str]:
        return list(self._arrow.column_names)

    def __len__(self) -> int:
        return len(self._arrow)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (row for batch in self._arrow.to_batches(4096) for row in rows_of(batch))

    def __getitem__(self, column: str) -> list[Any]:
        return [row[column] for row in rows_of(self._arrow.select([column]))]

    def to_dicts(self) -> list[dict[str, Any]]:
        return list(self)

    def to_arrow(self) -> pa.Table:
        return self._arrow

    def to_pandas(self) -> "pandas.DataFrame":
        return self._arrow.to_pandas(maps_as_pydicts="lossy")

    def head(self, rows: int | None) -> "Table":
        return Table(self._arrow.slice(0, rows), self.truncated or len(self) > (rows or len(self)))

    def write(self, stream: IO[bytes], format: str = "csv") -> None:
        """Write it as `lexdb sql` would: table, markdown, csv, tsv, json, jsonl or parquet."""
        write_rows(self._arrow.to_reader(BATCH_ROWS), format, stream)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """Lets Polars, DuckDB and Arrow read it as it is."""
        return self._arrow.__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        return "\n".join([*aligned(self._arrow.slice(0, _ROWS_SHOWN), longest=60), self._size()])

    def _repr_html_(self) -> str:
        sides = ["end" if is_number(field.type) else "start" for field in self._arrow.schema]

        def line(tag: str, values: Any) -> str:
            cells = (
                f'<{tag} dir="auto" style="text-align: {side}">{escape(shown(value))}</{tag}>'
                for side, value in zip(sides, values, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        body = "".join(line("td", row.values()) for row in rows_of(self._arrow.slice(0, _ROWS_SHOWN)))
        table = f"<table><thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
        # These classes stop Jupyter from reading dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}<p>{self._size()}</p></div>'

    def _size(self) -> str:
        rows = f"{len(self):,} row{'s' * (len(self) != 1)}{', cut at the limit' * self.truncated}"
        return f"({_ROWS_SHOWN} of {rows})" if len(self) > _ROWS_SHOWN else f"({rows})"


def _with_plain_integers(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """DuckDB sums integers in 128 bits, which Arrow can only hold as decimals."""
    if column.type == pa.decimal128(38, 0):
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.int64())
    return column

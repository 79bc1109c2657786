"""Tag a column of a pandas, Polars or Arrow table."""

from typing import Any

import pyarrow as pa

from lexdb.corpus.cells import position
from lexdb.corpus.layout import Layout
from lexdb.corpus.rows import Columns, read_batches
from lexdb.errors import InputError
from lexdb.tagging.pipeline import Pipeline, tasks


def as_arrow(table: Any, columns: Columns, index_is_id: bool = True) -> pa.Table:
    """A table from a table, or from one column of texts."""
    try:
        if hasattr(table, "iloc"):
            return _from_pandas(table, columns, index_is_id)
        if _is_column(table):
            values = table.to_arrow() if hasattr(table, "to_arrow") else table
            table = {
                columns.text: values if hasattr(values, "null_count") else pa.array(values, from_pandas=True)
            }
        table = pa.table(table)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise InputError(
            f"This {type(table).__name__} is no table or column of texts ({error}). "
            "Give a pandas, Polars or Arrow table or column, a dict of columns, or a list of texts."
        ) from error
    columns.find(table.column_names, "The table")
    return table


def _is_column(table: Any) -> bool:
    return (
        isinstance(table, list | tuple | pa.Array | pa.ChunkedArray) or len(getattr(table, "shape", ())) == 1
    )


def _from_pandas(frame: Any, columns: Columns, index_is_id: bool) -> pa.Table:
    import pandas

    index = frame.index
    is_labelled = frame.ndim == 1 or index.name or not index.equals(pandas.RangeIndex(len(frame)))
    frame = frame.to_frame(columns.text) if frame.ndim == 1 else frame
    labels = index.map(str) if index.nlevels > 1 or index.inferred_type.startswith("mixed") else index
    names = [str(name) for name in frame.columns]
    levels = {str(name): index.get_level_values(at) for at, name in enumerate(index.names) if name}
    extra = (
        levels
        | {"index": labels}
        | ({"id": labels} if index_is_id and is_labelled and "id" not in levels else {})
    )
    extra = {name: values for name, values in extra.items() if position(name, names) is None}
    names, values = [*names, *extra], [*(frame.iloc[:, at] for at in range(len(names))), *extra.values()]
    text, doc, kept = columns.find(names, "The table")
    # The other columns may hold what Arrow cannot.
    return pa.table(
        {names[at]: pa.array(values[at], from_pandas=True) for at in (text, doc, *kept) if at is not None}
    )


def tag_table(
    pipeline: Pipeline, table: pa.Table, columns: Columns, carried: pa.Schema, name: str
) -> pa.Table:
    """A row per tagged word."""
    layout = Layout("parquet", carried, pipeline.options.requested)
    documents = read_batches(table.to_batches(1024), name, columns)
    rows = [layout.rows(*pipeline.tag(task)) for task in tasks(pipeline.passages(documents, "The table"))]
    return pa.concat_tables(rows or [layout.schema.empty_table()])

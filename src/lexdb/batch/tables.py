"""Tag what is in memory: texts, and tables of them."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa

from lexdb.batch.cutting import Cutter, Reading
from lexdb.batch.job import Job
from lexdb.corpus.passages import Document
from lexdb.corpus.piece import Passage, bounds
from lexdb.corpus.rows import Columns, read_batches
from lexdb.corpus.spreadsheet import concatenated
from lexdb.store.snapshot import Snapshot


def as_arrow(table: Any, columns: Columns) -> pa.Table:
    if hasattr(table, "iloc"):  # pandas, whose other columns may hold what Arrow cannot
        text, doc, kept = columns.find([str(name) for name in table.columns], "The table")
        return pa.Table.from_pandas(table.iloc[:, list({text, doc, *kept} - {None})], preserve_index=False)
    table = pa.table(table)
    columns.find(table.column_names, "The table")
    return table


def tag_table(snapshot: Snapshot, job: Job, reading: Reading, table: pa.Table, name: str) -> pa.Table:
    """A row per tagged word."""
    documents = read_batches(table.to_batches(1024), name, reading.columns)
    tasks = Cutter(snapshot, job, reading).documents(documents, "The table")
    rows = [job.layout.rows(*job.tag(snapshot, task)) for task in tasks]
    return pa.concat_tables(rows or [job.layout.schema.empty_table()])


def json_arrays(
    snapshot: Snapshot, job: Job, lang: str | None, texts: Iterable[tuple[str, str]]
) -> Iterator[bytes]:
    """For each (doc, text), the JSON array of its sentences."""
    documents = (Document(doc, [text]) for doc, text in texts)
    passages: list[bytes] = []  # of the current document, which may span tasks
    for task in Cutter(snapshot, job, Reading(lang)).documents(documents, "The text"):
        piece, senses = job.tag(snapshot, task)
        lines = job.layout.json_lines(piece, senses)
        starts = bounds(piece.sentences["part"].to_numpy(), len(task.parts))
        for part, start, count in zip(task.parts, starts, np.diff(starts), strict=False):
            passages.append(concatenated(lines.slice(start, count)))
            if isinstance(part, Passage) and part.spans is None:  # only a document's last passage has none
                yield b"[" + b"".join(passages)[:-1].replace(b"\n", b",") + b"]"
                passages.clear()

"""What a worker does with one task."""

import io
from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from lexdb.corpus.layout import Layout
from lexdb.corpus.piece import Block, Piece
from lexdb.errors import InputError, RunError
from lexdb.files import Reject
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.pipeline import Pipeline, Task
from lexdb.wsd.options import Options


class Result(NamedTuple):
    data: bytes
    counts: dict[str, int]  # what it adds to the run's `Progress`
    skipped: list[str]
    bytes_read: int


type Results = Generator[Result]


class FileVersion(NamedTuple):
    path: Path
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "FileVersion":
        status = path.stat()
        return cls(path.resolve(), status.st_size, status.st_mtime_ns)

    def is_current(self) -> bool:
        return self.path.exists() and self == self.of(self.path)


@dataclass(frozen=True)
class Job:
    """All that the tasks of a run have in common."""

    options: Options
    layout: Layout
    compression: str | None = None  # gz, bz2, xz or zst
    skip_errors: bool = False
    tags_all: ClassVar[bool] = True  # a search does not

    def run(self, snapshot: Snapshot, task: Task) -> Result:
        skipped = list(task.skipped)
        piece, senses = Pipeline(snapshot, self.options).tag(task, rejecter(skipped, self.skip_errors))
        counts = {"batches": 1, "tokens": len(piece.tokens), "tagged": len(senses["token"].unique())}
        counts |= _records(task, piece) | {"skipped": len(skipped)}
        return Result(self.compressed(self.layout.write(piece, senses)), counts, skipped, task.bytes_read)

    def compressed(self, data: bytes) -> bytes:
        """Each of these formats lets compressed pieces be joined end to end."""
        if not self.compression:
            return data
        from xopen import xopen

        sink = _KeptOpen()
        with xopen(sink, "wb", threads=0, format=self.compression) as stream:
            stream.write(data)
        return sink.getvalue()


class _KeptOpen(io.BytesIO):
    def close(self) -> None:
        pass


def _records(task: Task, piece: Piece) -> dict[str, int]:
    """A record is a document of raw text, or a sentence of analysed text."""
    sizes = np.diff(piece.bounds)
    read = sum(len(part.sources) if isinstance(part, Block) else not part.offset for part in task.parts)
    if task.parts and not isinstance(task.parts[0], Block):
        of_parts = np.bincount(piece.sentences["part"].to_numpy(), sizes, len(task.parts)).astype(np.int64)
        sizes = of_parts[[not part.first_sentence for part in task.parts]]
    tagged = int(np.count_nonzero(sizes))
    return {"records": read + len(task.skipped), "records_tagged": tagged, "empty": len(sizes) - tagged}


def rejecter(skipped: list[str], skip_errors: bool) -> Reject:
    return skipped.append if skip_errors else _stop


def _stop(problem: str) -> None:
    raise InputError(f"{problem}\nMend it, or pass --skip-errors to go on without it.")


@lru_cache(maxsize=2)
def worker_snapshot(database: FileVersion) -> Snapshot:
    """The database, opened once per process, and with one thread."""
    if not database.is_current():
        raise RunError(f"{database.path} changed during the run, or a worker cannot see it. Run again.")
    return Snapshot(database.path, threads=1)

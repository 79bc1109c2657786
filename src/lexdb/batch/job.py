"""What a worker does with one task. A lone sentence and a cluster both go through here."""

import io
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

import pyarrow as pa

from lexdb.corpus import blocks, conllu, passages, raganato
from lexdb.corpus.layout import Layout
from lexdb.corpus.piece import Block, Part, Passage, Piece
from lexdb.errors import LexdbError
from lexdb.files import Reject, stop
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Options

_PARSERS = {"xml": raganato.parse, "conllu": conllu.parse}


@dataclass
class Task:
    lang: str
    format: str = "text"  # of its parts: text for passages, xml or conllu for blocks
    parts: list[Part] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # bad records that were met while cutting it
    bytes_read: int = 0  # of all the inputs, when it was cut


class Result(NamedTuple):
    data: bytes
    tokens: int
    tagged: int
    skipped: list[str]
    bytes_read: int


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
    analyser: str | None
    layout: Layout
    compression: str | None = None  # gz, bz2, xz or zst
    skip_errors: bool = False

    def analyse(self, snapshot: Snapshot, task: Task, reject: Reject = stop) -> Piece:
        analyser = Analyser.of(snapshot, task.lang, self.analyser)
        if task.format == "text":
            return passages.analyse(cast(list[Passage], task.parts), analyser)
        piece = blocks.load(cast(list[Block], task.parts), _PARSERS[task.format], reject)
        return piece._replace(tokens=analyser.complete(piece.tokens))

    def tag(self, snapshot: Snapshot, task: Task, reject: Reject = stop) -> tuple[Piece, pa.Table]:
        piece = self.analyse(snapshot, task, reject)
        return piece, Engine(snapshot, task.lang, self.options).senses(piece.tokens)

    def run(self, snapshot: Snapshot, task: Task) -> Result:
        skipped = list(task.skipped)
        piece, senses = self.tag(snapshot, task, self.rejecter(skipped))
        data = self.compressed(self.layout.write(piece, senses))
        return Result(data, len(piece.tokens), len(senses["token"].unique()), skipped, task.bytes_read)

    def warm_up(self, snapshot: Snapshot, task: Task) -> None:
        """Load the models that such tasks need, so that forked workers share them."""
        analyser = Analyser.of(snapshot, task.lang, self.analyser)
        if task.format == "text":
            analyser.analyse(["a"])

    def rejecter(self, skipped: list[str]) -> Reject:
        return skipped.append if self.skip_errors else _stop_or_skip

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


def _stop_or_skip(problem: str) -> None:
    raise LexdbError(f"{problem}\nMend it, or pass --skip-errors to go on without it.")


@lru_cache(maxsize=2)
def worker_snapshot(database: FileVersion) -> Snapshot:
    """The database, opened once per process, and with one thread."""
    if not database.is_current():
        raise LexdbError(f"{database.path} changed during the run, or a worker cannot see it. Run again.")
    return Snapshot(database.path, threads=1)
